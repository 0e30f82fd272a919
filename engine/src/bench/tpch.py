"""TPC-H's 22 questions for Polars, whose SQL does not run them all. Each takes the lazy tables by name."""
from datetime import date

import polars as pl

c = pl.col
REVENUE = c.l_extendedprice * (1 - c.l_discount)
UNREAD = ("l_comment", "p_comment", "ps_comment")


def join(left, right, left_key, right_key, how="inner"):
    return left.join(right, left_on=left_key, right_on=right_key, how=how)


def during(column, first, after):
    return column.is_between(date(*first), date(*after), closed="left")


def nations_of(t, region):
    return join(t.nation, t.region.filter(c.r_name == region), "n_regionkey", "r_regionkey")


def suppliers_of(t, nation):
    return join(t.supplier, t.nation.filter(c.n_name == nation), "s_nationkey", "n_nationkey")


def q1(t):
    return t.lineitem.filter(c.l_shipdate <= date(1998, 9, 2)).group_by("l_returnflag", "l_linestatus").agg(
        a=c.l_quantity.sum(), b=c.l_extendedprice.sum(), c=REVENUE.sum(), d=(REVENUE * (1 + c.l_tax)).sum(),
        e=c.l_quantity.mean(), f=c.l_extendedprice.mean(), g=c.l_discount.mean(), n=pl.len(),
    ).sort("l_returnflag", "l_linestatus")


def q2(t):
    parts = t.part.filter((c.p_size == 15) & c.p_type.str.ends_with("BRASS"))
    offers = join(join(parts, t.partsupp, "p_partkey", "ps_partkey"), t.supplier, "ps_suppkey", "s_suppkey")
    offers = join(offers, nations_of(t, "EUROPE"), "s_nationkey", "n_nationkey")
    return (offers.filter(c.ps_supplycost == c.ps_supplycost.min().over("p_partkey"))
            .select("s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone", "s_comment")
            .sort("s_acctbal", "n_name", "s_name", "p_partkey", descending=[True, False, False, False]).head(100))


def q3(t):
    orders = join(t.orders.filter(c.o_orderdate < date(1995, 3, 15)), t.customer.filter(c.c_mktsegment == "BUILDING"), "o_custkey", "c_custkey")
    return (join(t.lineitem.filter(c.l_shipdate > date(1995, 3, 15)), orders, "l_orderkey", "o_orderkey")
            .group_by("l_orderkey", "o_orderdate", "o_shippriority").agg(revenue=REVENUE.sum())
            .select("l_orderkey", "revenue", "o_orderdate", "o_shippriority")
            .sort("revenue", "o_orderdate", descending=[True, False]).head(10))


def q4(t):
    orders = t.orders.filter(during(c.o_orderdate, (1993, 7, 1), (1993, 10, 1)))
    return (join(orders, t.lineitem.filter(c.l_commitdate < c.l_receiptdate), "o_orderkey", "l_orderkey")
            .unique(["o_orderpriority", "o_orderkey"]).group_by("o_orderpriority").len().sort("o_orderpriority"))


def q5(t):
    customers = join(t.customer, nations_of(t, "ASIA"), "c_nationkey", "n_nationkey")
    orders = join(t.orders.filter(during(c.o_orderdate, (1994, 1, 1), (1995, 1, 1))), customers, "o_custkey", "c_custkey")
    lines = join(join(t.lineitem, orders, "l_orderkey", "o_orderkey"), t.supplier, ["l_suppkey", "c_nationkey"], ["s_suppkey", "s_nationkey"])
    return lines.group_by("n_name").agg(revenue=REVENUE.sum()).sort("revenue", descending=True)


def q6(t):
    return t.lineitem.filter(
        during(c.l_shipdate, (1994, 1, 1), (1995, 1, 1)), c.l_discount.is_between(0.05, 0.07), c.l_quantity < 24,
    ).select((c.l_extendedprice * c.l_discount).sum())


def q7(t):
    nations = t.nation.filter(c.n_name.is_in(["FRANCE", "GERMANY"]))
    sellers = join(t.supplier, nations, "s_nationkey", "n_nationkey").select("s_suppkey", seller=c.n_name)
    buyers = join(t.customer, nations, "c_nationkey", "n_nationkey").select("c_custkey", buyer=c.n_name)
    lines = join(t.lineitem.filter(during(c.l_shipdate, (1995, 1, 1), (1997, 1, 1))), sellers, "l_suppkey", "s_suppkey")
    return (join(lines, join(t.orders, buyers, "o_custkey", "c_custkey"), "l_orderkey", "o_orderkey").filter(c.seller != c.buyer)
            .group_by("seller", "buyer", year=c.l_shipdate.dt.year()).agg(REVENUE.sum()).sort("seller", "buyer", "year"))


def q8(t):
    lines = join(t.lineitem, t.part.filter(c.p_type == "ECONOMY ANODIZED STEEL"), "l_partkey", "p_partkey")
    lines = join(lines, t.orders.filter(during(c.o_orderdate, (1995, 1, 1), (1997, 1, 1))), "l_orderkey", "o_orderkey")
    lines = join(join(lines, t.customer, "o_custkey", "c_custkey"), nations_of(t, "AMERICA").select("n_nationkey"), "c_nationkey", "n_nationkey")
    lines = join(join(lines, t.supplier, "l_suppkey", "s_suppkey"), t.nation, "s_nationkey", "n_nationkey")
    return lines.group_by(year=c.o_orderdate.dt.year()).agg((REVENUE * (c.n_name == "BRAZIL")).sum() / REVENUE.sum()).sort("year")


def q9(t):
    offers = join(t.partsupp, t.part.filter(c.p_name.str.contains("green", literal=True)), "ps_partkey", "p_partkey")
    offers = join(join(offers, t.supplier, "ps_suppkey", "s_suppkey"), t.nation, "s_nationkey", "n_nationkey")
    lines = join(join(t.lineitem, offers, ["l_partkey", "l_suppkey"], ["ps_partkey", "ps_suppkey"]), t.orders, "l_orderkey", "o_orderkey")
    return (lines.group_by("n_name", year=c.o_orderdate.dt.year()).agg((REVENUE - c.ps_supplycost * c.l_quantity).sum())
            .sort("n_name", "year", descending=[False, True]))


def q10(t):
    orders = t.orders.filter(during(c.o_orderdate, (1993, 10, 1), (1994, 1, 1)))
    lines = join(join(t.lineitem.filter(c.l_returnflag == "R"), orders, "l_orderkey", "o_orderkey"), t.customer, "o_custkey", "c_custkey")
    rest = ["c_acctbal", "n_name", "c_address", "c_phone", "c_comment"]
    return (join(lines, t.nation, "c_nationkey", "n_nationkey").group_by("o_custkey", "c_name", *rest).agg(revenue=REVENUE.sum())
            .select("o_custkey", "c_name", "revenue", *rest).sort("revenue", descending=True).head(20))


def q11(t):
    stock = join(t.partsupp, suppliers_of(t, "GERMANY"), "ps_suppkey", "s_suppkey")
    return (stock.group_by("ps_partkey").agg(value=(c.ps_supplycost * c.ps_availqty).sum())
            .filter(c.value > c.value.sum() * 0.0001).sort("value", descending=True))


def q12(t):
    lines = t.lineitem.filter(
        c.l_shipmode.is_in(["MAIL", "SHIP"]), c.l_commitdate < c.l_receiptdate, c.l_shipdate < c.l_commitdate,
        during(c.l_receiptdate, (1994, 1, 1), (1995, 1, 1)))
    high = c.o_orderpriority.is_in(["1-URGENT", "2-HIGH"])
    return join(t.orders, lines, "o_orderkey", "l_orderkey").group_by("l_shipmode").agg(high=high.sum(), low=(~high).sum()).sort("l_shipmode")


def q13(t):
    orders = t.orders.filter(~c.o_comment.str.contains("special.*requests"))
    return (join(t.customer, orders, "c_custkey", "o_custkey", "left").group_by("c_custkey").agg(n=c.o_orderkey.count())
            .group_by("n").len().sort("len", "n", descending=True))


def q14(t):
    lines = join(t.lineitem.filter(during(c.l_shipdate, (1995, 9, 1), (1995, 10, 1))), t.part, "l_partkey", "p_partkey")
    return lines.select(100 * (REVENUE * c.p_type.str.starts_with("PROMO")).sum() / REVENUE.sum())


def q15(t):
    revenue = t.lineitem.filter(during(c.l_shipdate, (1996, 1, 1), (1996, 4, 1))).group_by("l_suppkey").agg(total=REVENUE.sum())
    return (join(t.supplier, revenue.filter(c.total == c.total.max()), "s_suppkey", "l_suppkey")
            .select("s_suppkey", "s_name", "s_address", "s_phone", "total").sort("s_suppkey"))


def q16(t):
    parts = t.part.filter(c.p_brand != "Brand#45", ~c.p_type.str.starts_with("MEDIUM POLISHED"), c.p_size.is_in([49, 14, 23, 45, 19, 3, 36, 9]))
    offers = join(t.partsupp, parts, "ps_partkey", "p_partkey")
    offers = join(offers, t.supplier.filter(c.s_comment.str.contains("Customer.*Complaints")), "ps_suppkey", "s_suppkey", "anti")
    return (offers.group_by("p_brand", "p_type", "p_size").agg(n=c.ps_suppkey.n_unique())
            .sort("n", "p_brand", "p_type", "p_size", descending=[True, False, False, False]))


def q17(t):
    lines = join(t.lineitem, t.part.filter(c.p_brand == "Brand#23", c.p_container == "MED BOX"), "l_partkey", "p_partkey")
    return lines.filter(c.l_quantity < 0.2 * c.l_quantity.mean().over("l_partkey")).select(c.l_extendedprice.sum() / 7)


def q18(t):
    large = t.lineitem.group_by("l_orderkey").agg(c.l_quantity.sum()).filter(c.l_quantity > 300).select("l_orderkey")
    orders = join(join(t.orders, large, "o_orderkey", "l_orderkey", "semi"), t.customer, "o_custkey", "c_custkey")
    return (join(orders, t.lineitem, "o_orderkey", "l_orderkey")
            .group_by("c_name", "o_custkey", "o_orderkey", "o_orderdate", "o_totalprice").agg(c.l_quantity.sum())
            .sort("o_totalprice", "o_orderdate", descending=[True, False]).head(100))


def q19(t):
    def kind(brand, containers, least, largest):
        return (c.p_brand == brand) & c.p_container.is_in(containers) & c.l_quantity.is_between(least, least + 10) & c.p_size.is_between(1, largest)

    lines = t.lineitem.filter(c.l_shipmode.is_in(["AIR", "AIR REG"]), c.l_shipinstruct == "DELIVER IN PERSON")
    return join(lines, t.part, "l_partkey", "p_partkey").filter(
        kind("Brand#12", ["SM CASE", "SM BOX", "SM PACK", "SM PKG"], 1, 5)
        | kind("Brand#23", ["MED BAG", "MED BOX", "MED PKG", "MED PACK"], 10, 10)
        | kind("Brand#34", ["LG CASE", "LG BOX", "LG PACK", "LG PKG"], 20, 15)
    ).select(REVENUE.sum())


def q20(t):
    shipped = (t.lineitem.filter(during(c.l_shipdate, (1994, 1, 1), (1995, 1, 1)))
               .group_by("l_partkey", "l_suppkey").agg(half=0.5 * c.l_quantity.sum()))
    offers = join(t.partsupp, t.part.filter(c.p_name.str.starts_with("forest")), "ps_partkey", "p_partkey")
    excess = join(offers, shipped, ["ps_partkey", "ps_suppkey"], ["l_partkey", "l_suppkey"]).filter(c.ps_availqty > c.half)
    return join(suppliers_of(t, "CANADA"), excess, "s_suppkey", "ps_suppkey", "semi").select("s_name", "s_address").sort("s_name")


def q21(t):
    late = t.lineitem.filter(c.l_receiptdate > c.l_commitdate)
    waiting = join(join(late, suppliers_of(t, "SAUDI ARABIA"), "l_suppkey", "s_suppkey"), t.orders.filter(c.o_orderstatus == "F"), "l_orderkey", "o_orderkey")
    alone = (t.lineitem.join(waiting.select("l_orderkey").unique(), on="l_orderkey").group_by("l_orderkey")
             .agg(all=c.l_suppkey.n_unique(), late=c.l_suppkey.filter(c.l_receiptdate > c.l_commitdate).n_unique())
             .filter(c.all > 1, c.late == 1))
    return waiting.join(alone, on="l_orderkey").group_by("s_name").len().sort("len", "s_name", descending=[True, False]).head(100)


def q22(t):
    customers = t.customer.with_columns(code=c.c_phone.str.slice(0, 2)).filter(c.code.is_in(["13", "31", "23", "29", "30", "18", "17"]))
    rich = customers.filter(c.c_acctbal > c.c_acctbal.filter(c.c_acctbal > 0).mean())
    return join(rich, t.orders, "c_custkey", "o_custkey", "anti").group_by("code").agg(pl.len(), c.c_acctbal.sum()).sort("code")
