# Writes the results of a made-up test of a shop, which has something to show in every chart: the
# load rises in steps past the shop's limit, and the payment service stalls for a while.
#
#   awk -v slowness=1.2 -v seed=2 -v start=1700000000 -f shop-run.awk

function threads_at(second)
{
    return second < 1680 ? 20 * (1 + int(second / 240)) : 40
}

function normal()
{
    return sqrt(-2 * log(1 - rand())) * cos(6.2831853 * rand())
}

function write_row(second, threads,    kind, crowding, elapsed, code, message)
{
    kind = 1 + int(kinds * rand() ^ 1.7)
    crowding = threads > 100 ? (threads / 100) ^ 2.5 : 1
    elapsed = typical_ms[kind] * slowness * crowding * (0.8 + threads / 400) * exp(0.38 * normal())
    elapsed *= rand() < 0.004 ? 4 : 1
    code = kind == 1 && rand() < 0.3 ? 304 : 200
    message = "OK"
    if (second >= 800 && second < 850 && kind >= kinds - 1) {
        elapsed *= 3
        if (rand() < 0.4) {
            code = 504
            message = "Gateway Timeout"
        }
    } else if (rand() < (threads - 100) / 2000) {
        code = 503
        message = "Service Unavailable"
    }
    printf "%.0f,%d,%s,%d,%s,%s,%d,%d,%d,%d,%d\n", (start + second + rand()) * 1000, elapsed,
        labels[kind], code, message, code < 400 ? "true" : "false", 400 + 24000 / kind,
        300 + 60 * kind, threads, 0.8 * elapsed, 2 * crowding + 2 * rand()
}

BEGIN {
    kinds = split("home,product,search,add to cart,log in,checkout,pay", labels, ",")
    split("14 24 46 33 62 85 120", typical_ms, " ")
    slowness = slowness ? slowness : 1
    start = start ? start : 1700042400
    srand(seed + 1)
    print "timeStamp,elapsed,label,responseCode,responseMessage,success,bytes,sentBytes," \
        "allThreads,Latency,Connect"
    for (second = 0; second < 1800; second++) {
        threads = threads_at(second)
        rate = (threads > 100 ? 100 + (threads - 100) / 10 : threads) * (0.85 + 0.3 * rand())
        for (row = 0; row < rate; row++)
            write_row(second, threads)
    }
}
