#!/usr/bin/env bash
# JMeter's XML results.
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

START='<?xml version="1.0" encoding="UTF-8"?>
<testResults version="1.2">'
LABELS='[.labels[].label]'

shop_as_xml() {
    echo "$START"
    awk -F , 'NR > 1 {
        printf "<httpSample t=\"%s\" lt=\"%s\" ct=\"%s\" ts=\"%s\" s=\"%s\" lb=\"%s\" rc=\"%s\" rm=\"%s\" tn=\"%s\" by=\"%s\" sby=\"%s\" na=\"%s\">\n",
            $2, $15, $17, $1, $8, $3, $4, $5, $6, $10, $11, $13
        print "  <assertionResult><name>first</name><failureMessage></failureMessage></assertionResult>"
        print "  <assertionResult><failureMessage>" $9 "</failureMessage></assertionResult>"
        print "  <responseData class=\"java.lang.String\">&lt;p&gt;&#x0;&#27;&#xd800;</responseData>\n</httpSample>"
    }' "$SHOP"
}

sample() {
    echo "<httpSample t=\"5\" ts=\"1700002800000\" s=\"true\" lb=\"$1\" rm=\"${2:-OK}\">"
}

test_the_same_samples_give_the_same_summary() {
    shop_as_xml >unclosed.xml
    assert_reads_as "$SHOP" unclosed.xml
    { cat unclosed.xml && echo '</testResults>'; } >closed.xml
    assert_reads_as "$SHOP" closed.xml
    assert_equal 24 "$(cat unclosed.xml closed.xml closed.xml | figure .all.requests)"
}

test_children_of_transactions_count_and_others_on_request() {
    {
        echo "$START"
        sample visit 'Number of samples in transaction : 1, number of failing samples : 0'
        sample page && sample image
        echo '</httpSample></httpSample></httpSample>'
    } >nested.xml
    assert_equal '[["page","visit"],1]' "$(figure "[$LABELS, .all.requests]" nested.xml)"
    assert_equal '[["image","page","visit"],2]' "$(figure "[$LABELS, .all.requests]" --subresults nested.xml)"
}

test_samples_under_a_class_name_and_old_spellings() {
    cat >odd.xml <<END
$START
<org.example.BrowserSampleResult>
  <saveConfig><label>true</label><success>true</success><time>true</time></saveConfig>
  <label>browser</label><timeStamp>1700002800000</timeStamp><success>false</success><elapsedTime>31</elapsedTime>
</org.example.BrowserSampleResult>
<sample time="26" timeStamp="1700002801000" success="true" label="long names"/>
</testResults>
<testResults version="1.0"><sample t="1" ts="1700002802000" s="true" lb="a+b%2Fc"/></testResults>
END
    assert_equal '[["a b/c","browser","long names"],1,26]' "$(figure "[$LABELS, .all.errors, .all.max]" odd.xml)"
}

test_a_declared_encoding_is_obeyed() {
    { echo "${START/UTF-8/ISO-8859-1}" && sample $'caf\xe9' && echo '</httpSample>'; } >latin1.xml
    assert_equal '["café"]' "$(figure "$LABELS" latin1.xml)"
    sed -i 's/ISO-8859-1/UTF-8/' latin1.xml
    assert_refused --encoding latin1.xml
    assert_equal '["café"]' "$(figure "$LABELS" --encoding LATIN1 latin1.xml)"
}

test_a_cut_off_sample_is_skipped() {
    local cut
    for cut in 3 30 330; do
        assert_equal '[7,1]' "$(shop_as_xml | head -c -$cut | figure '[.all.requests, .summary.skipped_rows]')"
    done
}

test_damage_is_refused_or_salvaged() {
    generate-jtl --xml --rows 5000 | sed '4000s/^/<<</' >damaged.xml
    assert_refused 'damaged.xml:4000: bad XML' -j3 damaged.xml
    local whole
    whole=$(head -n 3999 damaged.xml | figure .all.requests)
    assert_equal "[$whole,true]" "$(figure '[.all.requests, .summary.incomplete]' -j3 --salvage damaged.xml)"
}

test_a_huge_body_is_passed_over() {
    assert_equal 1 "$({
        echo "$START" && sample big && echo '<responseData>'
        head -c 20000000 /dev/zero | tr '\0' x
        echo '</responseData></httpSample>'
    } | figure .all.requests)"
}

test_limits() {
    { echo "$START" && for _ in {1..70}; do sample deep; done; } >deep.xml
    assert_refused 'limit of 64' deep.xml
    { echo "$START" && printf '<sample lb="' && head -c 30000000 /dev/zero | tr '\0' x; } >long.xml
    assert_refused 'limit of 16 MB' long.xml
    printf '<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY b "c">]>\n<testResults><sample t="1" ts="1700002800000" lb="&b;"/>' >entity.xml
    assert_refused 'entities are never expanded' entity.xml
    echo "$START" '<sample t="1" ts="1700002800000" s="true" lb="db1 CPU" rc="" tn=""/>' >perfmon.xml
    assert_refused PerfMon perfmon.xml
}

test_a_cut_off_sample_does_not_swallow_the_next_file() {
    { shop_as_xml && sample cut && printf '<responseData>half' && shop_as_xml; } >joined.xml
    assert_refused 'joined.xml:45: another file begins inside a sample' joined.xml
    assert_equal '[8,true]' "$(figure '[.all.requests, .summary.incomplete]' --salvage joined.xml)"
}

test_a_sample_variable_is_not_a_count() {
    { echo "$START" && sample a | sed 's|>| sampleCount="77"/>|'; } >variable.xml
    assert_equal 1 "$(figure .all.requests variable.xml)"
}

test_one_bare_sample_does_not_make_perfmon_data() {
    shop_as_xml | sed '2a <sample t="0" ts="0" s="false" lb="log in" rc="" tn=""/>' >bare.xml
    assert_equal 9 "$(figure .all.requests bare.xml)"
}

run_tests "$@"
