"""Polars' answer for a JTL: label, requests, errors, mean and four nearest-rank percentiles.

Usage: polars_report.py FILE [direct|counted]. "counted" first counts each distinct time, which
is faster while there are few labels.
"""
import sys

import polars as pl

PERCENTS = (50, 75, 95, 99)
elapsed, success, count = pl.col("elapsed"), pl.col("success"), pl.col("len")


def direct(rows):
    times = elapsed.filter(success)
    return rows.group_by("label").agg(
        pl.len(),
        (~success).sum(),
        times.mean(),
        *(times.quantile(p / 100, "equiprobable").alias(str(p)) for p in PERCENTS),
    ).collect()


def counted(rows):
    counts = rows.group_by("label", "success", "elapsed").len().collect(engine="streaming")
    good = count.cast(pl.Int64) * success
    return counts.sort("elapsed").group_by("label").agg(
        count.sum(),
        count.filter(~success).sum().alias("errors"),
        ((good * elapsed).sum() / good.sum()).alias("mean"),
        *(elapsed.filter(100 * good.cum_sum() >= p * good.sum()).first().alias(str(p))
          for p in PERCENTS),
    )


def main(path, method="direct"):
    types = {"elapsed": pl.Int32, "success": pl.Boolean}
    rows = pl.scan_csv(path, infer_schema=False, schema_overrides=types)
    answer = {"direct": direct, "counted": counted}[method](rows)
    answer.write_csv(sys.stdout.buffer, separator="\t", include_header=False, quote_style="never")


if __name__ == "__main__":
    main(*sys.argv[1:])
