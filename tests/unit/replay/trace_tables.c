/* The traces that are tables: native, JTL, fio and MSR. */
#include "tests/support/trace_assertions.h"

static void native_columns_in_any_order_and_spelling(void **state)
{
    const Tally tally =
        assert_replays("My trace\r\n\r\nPath;Note;TIME_MS;body;Method;service_ms;user\r\n"
                       "users/7;x;1,5;\"a;\"\"b\"\"\";post;0.25;ann\r\n"
                       ";;;;;;\r\n"
                       "/b;x;soon;;;;\r\n"
                       "/c;x;3\r\n"
                       "time_ms;op;offset;length;label\r\n"
                       "4e0;Read;512.0;4096;\r\n"
                       "5;;;;größe\r\n",
                       FLAGS("--allow-writes"),
                       "1.5 [POST /users/{id}] POST /users/7 user=ann took=0.25 <a;\"b\">\n"
                       "4 [read] read@512+4096\n"
                       "5 [größe]\n");
    assert_int_equal(tally.counts[SKIP_MALFORMED], 2);
    assert_replays("time_ms\n1700000000000\n1700000000002\n", NO_FLAGS,
                   "0 [request]\n2 [request]\n");
    assert_refused("time_ms,label\n0,gr\xf6\xdf\n", NO_FLAGS, ":2: the label");
    assert_refused("time_ms,method\n0,DELETE\n", NO_FLAGS, "nothing to replay (1 filtered: writes");
    assert_refused("time_ms\n1.7E+12\n", NO_FLAGS, "1 malformed");
    assert_refused("when,what\n0,a\n", NO_FLAGS, "this is not a trace");
}

static void a_jtl_needs_to_be_told_its_method(void **state)
{
    const char *jtl =
        "timeStamp,elapsed,label,responseCode,responseMessage,threadName,URL\n"
        "1700000000100,50,home,200,OK,G 1-1,https://a.test/end\n"
        "1700000000100,10,home-0,302,Found,G 1-1,https://a.test/\n"
        "1700000000110,40,home-1,200,OK,G 1-1,https://a.test/end\n"
        "1700000000100,50,visit,200,\"Number of samples in transaction : 1\",G 1-1,null\n"
        "1700000000200,1,script,200,OK,G 1-1,null\n"
        "1700000000300,1,POST /pay,200,OK,G 1-1,https://a.test/pay\n"
        "0,0,never,500,,G 1-1,https://a.test/\n";
    assert_refused(jtl, FLAGS("--allow-writes"), ":2: no method is recorded");
    const Tally tally = assert_replays(jtl, FLAGS("--assume-get"),
                                       "0 [home] GET /end user=G 1-1 took=50 status=200\n"
                                       "0 [home-0] GET / user=G 1-1 took=10 status=302\n");
    for (const Fate *fate = (Fate[]){SKIP_SUB_RESULT, SKIP_TRANSACTION, SKIP_NOT_HTTP, SKIP_WRITE,
                                     SKIP_UNDATED, KEPT};
         *fate; fate++)
        assert_int_equal(tally.counts[*fate], 1);
}

static void jtl_stamps_follow_the_time_options(void **state)
{
    const char *jtl =
        "timeStamp,elapsed,label\n03/04/2024 10:00:01.000,900,/a\n03/04/2024 10:00:00.500,100,/b\n";
    assert_refused(jtl, FLAGS("--assume-get"), "day-first or month-first");
    assert_replays(
        jtl,
        FLAGS("--assume-get", "--timestamp-is-end", "--time-format", "dd/MM/yyyy HH:mm:ss.SSS"),
        "0 [/a] GET /a took=900\n300 [/b] GET /b took=100\n");
}

static void an_xml_jtl_has_its_methods(void **state)
{
    const Tally tally = assert_replays(
        "<?xml version='1.0'?>\n<testResults version='1.2'>\n"
        "<sample t='9' ts='1700000000100' lb='visit' rm='Number of samples in transaction : 1'>"
        "<httpSample t='5' ts='1700000000102' lb='a' rc='200' "
        "tn='G'><responseData>&#x0;</responseData>"
        "<method>HEAD</method><java.net.URL>http://a.test/?a&amp;b</java.net.URL></httpSample></"
        "sample>\n"
        "<httpSample t='5' ts='1700000000200' lb='b'><method>POST</method>"
        "<java.net.URL>http://a.test/b</java.net.URL></httpSample>\n<httpSample t='5' ts='17",
        NO_FLAGS, "0 [a] HEAD /?a&b user=G took=5 status=200\n");
    assert_int_equal(tally.counts[SKIP_TRANSACTION], 1);
    assert_int_equal(tally.counts[SKIP_WRITE], 1);
    assert_int_equal(tally.counts[SKIP_MALFORMED], 1);
    assert_refused("<testResults>\n<a></b>", NO_FLAGS, ":2: bad XML");
}

static void raw_results_keep_microseconds_and_loaders(void **state)
{
    assert_replays("timeStamp,elapsed,label,threadName,URL,\"dueUs\",\"elapsedUs\",\"waitUs\","
                   "\"method\",\"loader\"\n"
                   "1700000000000,5,b,replay 1-7,/b,1700000000000250,5500,500,HEAD,3\n"
                   "1700000000000,0,a,replay 1-0,,1700000000000000,0,0,,0\n",
                   NO_FLAGS, "0 [a] loader=0\n0.25 [b] HEAD /b user=replay 1-7 took=5 loader=3\n");
}

static void iolog_3_with_an_appended_run(void **state)
{
    const char *log = "fio version 3 iolog\n10 /dev/sdz add\n20 /dev/sdz open\n"
                      "1500 /dev/sdz read 4096 512\n1400\t/dev/sdz  write 0 1\n"
                      "1600 /dev/sdz read 12x 1\n1700 /dev/sdz wait 1 0\n2000 /dev/sdz close\n"
                      "fio version 3 iolog\n100 other trim 0 8589934592\n200 other sync 0 0";
    const Tally tally = assert_replays(log, FLAGS("--allow-writes"),
                                       "1.4 [write] write@0+1\n1.5 [read] read@4096+512\n"
                                       "2.1 [trim] trim@0+8589934592\n2.2 [sync] sync@0+0\n");
    assert_int_equal(tally.counts[SKIP_MALFORMED], 2);
    assert_replays(log, NO_FLAGS, "1.5 [read] read@4096+512\n");
    assert_replays(log, FLAGS("--allow-writes", "--origin", "other", "--exclude", "trim"),
                   "2.2 [sync] sync@0+0\n");
}

static void iolog_2_waits_in_either_reading(void **state)
{
    const char *log = "fio version 2 iolog\nf add\nf open\nf read 0 1\nf wait 100 0\nf read 1 1\nf "
                      "wait 300 0\nf read 2 1\n";
    assert_replays(log, NO_FLAGS, "0 [read] read@0+1\n100 [read] read@1+1\n300 [read] read@2+1\n");
    assert_replays(log, FLAGS("--fio-wait", "relative-us"),
                   "0 [read] read@0+1\n0.1 [read] read@1+1\n0.4 [read] read@2+1\n");
}

static void msr_keeps_every_tick(void **state)
{
    const char *rows = "128166372000000001,web,0,Read,36400000123,512,1234\n"
                       "128166372000000002,web,1,Write,0,4096,10\n"
                       "128166372000000003,web,1,Erase,0,4096,10\n";
    const Tally tally = assert_replays(rows, FLAGS("--allow-writes"),
                                       "0 [read] read@36400000123+512 took=0.1234\n"
                                       "0.0001 [write] write@0+4096 took=0.001\n");
    assert_int_equal(tally.counts[SKIP_MALFORMED], 1);
    const Tally damaged = assert_replays("1281,web\n128166372000000001,web,0,Read,0,1,0\n",
                                         NO_FLAGS, "0 [read] read@0+1\n");
    assert_int_equal(damaged.counts[SKIP_MALFORMED], 1);
    char *titled =
        memory_printf("Timestamp,Hostname,DiskNumber,Type,Offset,Size,ResponseTime\n%s", rows);
    assert_replays(titled, FLAGS("--allow-writes", "--origin", "web_1"),
                   "0 [write] write@0+4096 took=0.001\n");
    free(titled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(native_columns_in_any_order_and_spelling),
        cmocka_unit_test(a_jtl_needs_to_be_told_its_method),
        cmocka_unit_test(jtl_stamps_follow_the_time_options),
        cmocka_unit_test(an_xml_jtl_has_its_methods),
        cmocka_unit_test(raw_results_keep_microseconds_and_loaders),
        cmocka_unit_test(iolog_3_with_an_appended_run),
        cmocka_unit_test(iolog_2_waits_in_either_reading),
        cmocka_unit_test(msr_keeps_every_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
