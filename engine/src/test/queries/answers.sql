-- Spellings
SELECT 1 + 2 * 3, 2 * 3 ^ 2, -2 ^ 2, 2 ** 3, 7 // 2, 7 % 4 * 2, 'a' || 1 + 2, 1 - 2 - 3, 1_000, 1 == 1, 1 != 1
SELECT 'it''s', E'a\\b', $$it's$$, 'back\' AS t, '-- no comment', ';' /* a /* nested */ comment */
SELECT CAST(n > 20 AS INTEGER), TRY_CAST(s AS INTEGER), n::DOUBLE PRECISION, n::DECIMAL(10, 2), n ISNULL, n NOTNULL FROM a
SELECT DATE '2024-01-31' + INTERVAL 1 MONTH, TIMESTAMP '2024-01-31 10:00:00' - INTERVAL '2' HOURS x,
  DATE '2024-01-31' + INTERVAL '1 day' tomorrow, DATE '2024-01-31' + INTERVAL (1 + 1) DAY
SELECT EXTRACT(YEAR FROM day), extract('month' FROM day), substring('abcdef' FROM 2 FOR 3), position('c' IN 'abc'),
  trim(BOTH 'x' FROM 'xax'), trim(LEADING FROM ' a '), trim(' a '), trim('xa', 'x'), left('abc', 1) FROM sales WHERE id < 3
SELECT "order id", YEAR, "select", "a.b", top, sample, range, "say ""hi""", GRößE, o.select, 1 AS order, FROM "odd names" o
SELECT s LIKE 'x%', s NOT ILIKE 'X', s LIKE 'x!%' ESCAPE '!', s ~ 'x|y', s NOT SIMILAR TO 'x', n NOT BETWEEN 10 AND 40 FROM a
SELECT CASE k WHEN 1 THEN 'one' WHEN 2 THEN 'two' END, k IS NOT DISTINCT FROM NULL, (k > 1) IS NOT TRUE, NOT k = 1 FROM a
SELECT s NOT ILIKE '%\%' || '' ESCAPE '\' OR s IS NULL, s IS DISTINCT FROM 'x' AND k = 1, k IN (1) OR NOT n > 20 AND k = 3 FROM a
SELECT - - k, 1 - - - k, - + - k, 2 * - - k, 1 - - 2 ^ 2, - - 2 ^ 2, CASE WHEN true THEN - - k END - - 1, (k) - - 1, s ~* 'X', s !~* 'X' FROM a
SELECT k = id IS NULL, k BETWEEN 1 AND 2 = true, k IN (1, 2) IS NOT TRUE, s LIKE 'x' = false, k IS NULL = false, k IS NULL::INTEGER,
  k IN (SELECT k FROM b)::INTEGER, NOT k > 1 IS TRUE, NOT NOT k NOT IN (1) IS NULL, k > 1 IS NOT UNKNOWN, k = 1 IS DISTINCT FROM true,
  k NOT BETWEEN 1 AND 2 IS NOT TRUE AND n > 1 ISNULL = false, CASE WHEN n > 1 IS NULL THEN k = 1 IS NOT FALSE END IS NULL = true FROM a
FROM a SELECT DISTINCT ON (k) k > 1 IS TRUE, true = EXISTS ((FROM b WHERE b.k = a.k)) WHERE EXISTS (FROM b WHERE b.id = a.k) = true
SELECT count(DISTINCT k > 1 IS TRUE), count(*) FILTER (k > 1 IS NOT TRUE), percentile_disc(0.5) WITHIN GROUP (ORDER BY n DESC) FILTER (id < 4) FROM a
SELECT * FROM a LEFT JOIN b JOIN regions r ON r.region = b.k JOIN customers c ON c.id = b.id ON a.id = b.id JOIN a z ON z.id = a.k
SELECT k, (SELECT count(*) FROM b WHERE m > avg(a.n) AND EXISTS (FROM sales WHERE qty = max(a.id) AND product = b.id)),
  (SELECT sum(m + max(n)) FROM b), (SELECT max(a.n) FROM nothing), (SELECT count(*) FROM b HAVING max(m) > max(a.n))
  FROM a GROUP BY ROLLUP (k) HAVING EXISTS (FROM b WHERE m <= min(n))
SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY i * 0.07 DESC) FROM range(11) r(i)
SELECT median(amount - 60) OVER w, quantile_cont(amount - 60, 0.25) OVER w FROM sales WINDOW w AS (ORDER BY id ROWS 3 PRECEDING)
CREATE TABLE flags AS SELECT *, false AS flag FROM a
UPDATE flags SET flag = k > 1 IS TRUE, n = k IN (1)::INTEGER, s = s IS NULL WHERE id = k IS NOT NULL
FROM flags
FROM a
FROM a SELECT s, sum(n) WHERE id > 1 GROUP BY s ORDER BY s
SELECT * EXCLUDE (k, s) REPLACE (n + 1 AS n) FROM a
SELECT a.* EXCLUDE id, b.m FROM a JOIN b ON a.id = b.id
SELECT count(*), count(*) FILTER (n > 10), sum(n) FILTER (WHERE s = 'x'), count(DISTINCT s), sum(1), count(1) FROM a
SELECT n + 1 AS p, p * 2 AS q FROM a WHERE q > 30
SELECT 1 FROM a
SELECT 1 WHERE false
SELECT id, id FROM a
SELECT id_1 FROM (SELECT a.id, b.id FROM a JOIN b USING (k))
SELECT count(b.*), count(a.*) FILTER (n > 10) FROM a JOIN b USING (k)
SELECT k IN (SELECT k FROM b), EXISTS (FROM b WHERE b.id = a.id) AS has, count(*) FROM a GROUP BY 1, has
SELECT k IN (SELECT k FROM b WHERE m > 0), k IN (SELECT id FROM b), id IN (SELECT id FROM b), k > ALL (SELECT 1), k > ANY (SELECT 1), sum(n) FROM a GROUP BY ALL
SELECT CASE WHEN k IN (SELECT k FROM b WHERE b.id >= a.id) THEN 'old' ELSE 'new' END, s, count(*)
  FROM a GROUP BY ROLLUP (CASE WHEN k IN (SELECT k FROM b WHERE b.id >= a.id) THEN 'old' ELSE 'new' END, s)
SELECT (SELECT max(m) FROM b WHERE b.k = a.k), count(*) FROM a GROUP BY (SELECT max(m) FROM b WHERE b.k = a.k)
-- Order and limits
SELECT i, nullif(i % 3, 2) / (i % 5) AS x FROM range(30) r(i) ORDER BY x DESC, i
SELECT i, nullif(i % 3, 2) / (i % 5) AS x FROM range(30) r(i) ORDER BY x NULLS FIRST, i
SELECT i, i % 1999 / (i % 1999) * i AS x FROM range(5000) r(i) ORDER BY x DESC, i LIMIT 5
SELECT i FROM range(5000) r(i) QUALIFY row_number() OVER (PARTITION BY i % 2 ORDER BY i % 1999 / (i % 1999) * i DESC, i) = 1
SELECT i, rank() OVER w, count(*) OVER (w RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING)
  FROM range(30) r(i) WINDOW w AS (ORDER BY nullif(i % 3, 2) / (i % 5) DESC)
SELECT string_agg(i::VARCHAR, ' ' ORDER BY nullif(i % 3, 2) / (i % 5) DESC, i) FROM range(30) r(i)
SELECT * FROM a ORDER BY k DESC, id
SELECT * FROM a ORDER BY k NULLS FIRST, 1 DESC LIMIT 3 OFFSET 1
SELECT s, n FROM a ORDER BY ALL DESC
SELECT -id AS id FROM a ORDER BY id
SELECT -id AS id FROM a ORDER BY id + 0
SELECT s FROM a ORDER BY n % 7, a.id OFFSET 2 ROWS FETCH NEXT 3 ROWS ONLY
SELECT id FROM sales ORDER BY amount DESC, id LIMIT 5 OFFSET 7
SELECT id FROM a ORDER BY id LIMIT 0
SELECT id FROM a ORDER BY id LIMIT ALL OFFSET 100
SELECT id FROM a ORDER BY id LIMIT (SELECT count(*) FROM regions)
SELECT DISTINCT s FROM a ORDER BY s DESC
SELECT DISTINCT k + 1, 'c' FROM a ORDER BY k + 1
SELECT DISTINCT 1 FROM a
SELECT DISTINCT ON (k) k, id FROM a ORDER BY k, n DESC, id
SELECT * FROM (SELECT * FROM a ORDER BY id DESC LIMIT 4) WHERE k = 3
-- Joins
SELECT * FROM a JOIN b ON a.k = b.k
SELECT * FROM a LEFT JOIN b ON a.k = b.k AND a.s = b.s
SELECT * FROM a LEFT JOIN b ON a.k = b.k AND n > 10 AND m < 40
SELECT * FROM a LEFT JOIN b ON a.k = b.k AND n + m > 30 WHERE m IS NULL
SELECT * FROM a RIGHT JOIN b ON a.k = b.k AND n < m
SELECT * FROM a FULL JOIN b ON a.k = b.k AND n > 10 AND m < 40
SELECT * FROM a FULL JOIN b ON a.k IS NOT DISTINCT FROM b.k AND a.s <> b.s
SELECT * FROM a FULL JOIN b USING (k, s)
SELECT k, a.k, b.k, b.* FROM a RIGHT JOIN b USING (k)
SELECT * FROM a FULL JOIN b USING (k) FULL JOIN a c USING (k)
SELECT * FROM a NATURAL JOIN b
SELECT * FROM a, b WHERE a.k = b.k OR a.s = b.s
SELECT * FROM a, b WHERE (a.k = b.k AND n = 10) OR (a.k = b.k AND m = 50)
SELECT * FROM a JOIN b ON n BETWEEN m - 10 AND m + 5
SELECT * FROM a LEFT JOIN b ON n > m AND a.s <= b.s
SELECT * FROM a LEFT JOIN b ON false
SELECT * FROM a LEFT JOIN nothing ON true
SELECT * FROM nothing FULL JOIN a ON nothing.k = a.k
SELECT count(*) FROM a CROSS JOIN b, regions
SELECT * FROM a SEMI JOIN b USING (k)
SELECT * FROM a ANTI JOIN b ON a.k = b.k AND n < m
SELECT * FROM a LEFT JOIN (SELECT k, 1 AS one, coalesce(m, 0) AS m FROM b) c USING (k)
SELECT * FROM a LEFT JOIN (b JOIN regions ON region = b.k) ON a.id = b.id
SELECT * FROM a, b LEFT JOIN regions ON region = b.k WHERE a.id = b.id
SELECT * FROM a JOIN b ON a.k + 1 = b.k::DOUBLE
SELECT * FROM a, b WHERE a.id::VARCHAR::INTEGER = b.k
SELECT title, count(*), sum(amount) FROM regions, sales, customers c
  WHERE c.id = customer AND c.region = regions.region AND qty > 2 GROUP BY title
SELECT count(*), sum(x.amount) FROM sales x JOIN sales y ON x.product = y.product AND x.day < y.day AND x.qty <> y.qty
SELECT count(*), count(y.id) FROM sales x LEFT JOIN sales y ON x.amount > y.amount + 100
SELECT s.id, price FROM sales s ASOF JOIN prices p ON s.product = p.product AND s.day >= p.day
SELECT s.id, price FROM sales s ASOF LEFT JOIN prices p ON s.product = p.product AND s.day > p.day
SELECT s.id, price FROM sales s ASOF LEFT JOIN prices p ON p.day > s.day
SELECT s.id, price FROM sales s ASOF LEFT JOIN prices p ON s.day <= p.day AND s.customer = p.product
SELECT * FROM sales ASOF JOIN prices USING (product, day)
SELECT a.id, b.id FROM a ASOF LEFT JOIN b ON n >= m
SELECT * FROM a, LATERAL (SELECT n + 1 AS p) x, (SELECT count(*) FROM b WHERE m < p) y
SELECT * FROM a LEFT JOIN LATERAL (SELECT m FROM b WHERE b.k = a.k ORDER BY m DESC LIMIT 2) x ON true WHERE id < 5
SELECT id, (SELECT count(*) FROM regions JOIN (FROM b WHERE b.k = a.k) ON region = k) FROM a
WITH d AS (FROM (VALUES ('NaN'::DOUBLE), (0), (-0.0::DOUBLE), ('Inf'), (NULL)) t(v))
  SELECT x.v, count(y.v), count(z.v), x.v NOT IN (FROM d WHERE v > 0) FROM d x LEFT JOIN d y USING (v) LEFT JOIN d z ON x.v > z.v
  WHERE x.v <> 0 GROUP BY x.v
-- Subqueries
SELECT id, k IN (SELECT k FROM b), k NOT IN (SELECT k FROM b WHERE k > 0), k IN (SELECT k FROM nothing) FROM a
SELECT * FROM a WHERE k NOT IN (SELECT k FROM b)
SELECT * FROM a WHERE k NOT IN (SELECT k FROM b WHERE b.s = a.s)
SELECT * FROM a WHERE (k, s) IN (SELECT k, s FROM b)
SELECT id, 1 IN (SELECT k FROM b), 7 IN (SELECT k FROM b), NULL IN (SELECT k FROM nothing) FROM a
SELECT id, n > ALL (SELECT m FROM b), n > ALL (SELECT m FROM b WHERE m < 20), n <= ANY (SELECT m FROM b WHERE b.k = a.k) FROM a
SELECT * FROM a WHERE EXISTS (FROM b WHERE b.k = a.k AND b.id <> a.id) AND NOT EXISTS (FROM b WHERE m > n + 20)
SELECT * FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k) AND EXISTS (FROM b) AND NOT EXISTS (FROM nothing)
SELECT * FROM a WHERE EXISTS (SELECT k FROM b WHERE b.k = a.k GROUP BY k HAVING count(*) > 1) OR n = 40
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k), (SELECT sum(m) + a.id FROM b WHERE b.k < a.k) FROM a
SELECT id, (SELECT count(*) FROM b WHERE b.k IS NOT DISTINCT FROM a.k HAVING count(*) < 2) FROM a
SELECT id, (SELECT m FROM b WHERE b.k = a.k ORDER BY m DESC LIMIT 1), (SELECT a.n + 1), (SELECT m FROM nothing) FROM a
SELECT id, (SELECT m FROM b WHERE m < n ORDER BY m DESC LIMIT 1 OFFSET 1) FROM a
SELECT id, (SELECT count(*) FROM (SELECT s FROM b WHERE b.k = a.k UNION SELECT a.s)) FROM a
SELECT id, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY m) r FROM b WHERE b.id <= a.id)) FROM a
SELECT id, (SELECT count(region) FROM b LEFT JOIN (FROM regions WHERE region < a.k) ON region = b.k) FROM a
SELECT id, (SELECT count(*) FROM (FROM b WHERE m > n) FULL JOIN regions ON region = k) FROM a
SELECT id, (SELECT sum(c) FROM (SELECT count(*) c FROM b WHERE m <= n GROUP BY ROLLUP (k))) FROM a
SELECT * FROM a WHERE EXISTS (FROM b WHERE b.k = a.k AND m > (SELECT min(n) FROM a c WHERE c.s = a.s AND c.id >= b.id))
SELECT id, (WITH own AS (FROM b WHERE b.k = a.k) SELECT count(*) FROM own WHERE m = (SELECT max(m) FROM own)) FROM a
SELECT k, (SELECT count(*) FROM b WHERE b.k = a.k) FROM a GROUP BY k HAVING sum(n) > (SELECT min(m) FROM b)
SELECT sum((SELECT count(*) FROM b WHERE b.k = a.k)), sum((SELECT 2)) FROM a
SELECT * FROM a LEFT JOIN b ON a.k = b.k AND m = (SELECT max(m) FROM b c WHERE c.k = a.k)
SELECT count(*) FROM sales x WHERE EXISTS (FROM sales y WHERE y.qty = x.qty AND y.amount = x.amount + 5 * y.product)
SELECT count(*) FROM sales x WHERE NOT EXISTS (FROM sales y WHERE y.qty = x.qty AND y.amount * y.product > x.amount * 10)
SELECT count(*) FROM sales x WHERE amount > (SELECT avg(amount) FROM sales y WHERE y.customer = x.customer)
-- Groups
SELECT k, s, count(*), sum(n) FROM a GROUP BY 1, s
SELECT k + 1 AS p, (k + 1) * max(n) FROM a GROUP BY p HAVING p > 2
SELECT k IN (1, 2), count(*) FROM a GROUP BY k IN (1, 2)
SELECT upper(s), 1, sum(n) AS n FROM a GROUP BY ALL HAVING n > 40 ORDER BY sum(id) DESC, 1
SELECT s FROM a GROUP BY ALL
SELECT count(*), sum(m), max(s) FROM nothing
SELECT count(*) FROM nothing GROUP BY k
SELECT count(*) FROM nothing GROUP BY ALL
SELECT 1 FROM a HAVING count(*) > 1
SELECT k, s, sum(n), grouping(k), grouping(k, s) FROM a GROUP BY ROLLUP (k, s)
SELECT k, s, count(DISTINCT n) FROM a GROUP BY CUBE (k, s) HAVING grouping(s) = 0 OR k > 1
SELECT id, k, s, count(*) FROM a GROUP BY id, GROUPING SETS ((k, s), (k), (), ROLLUP (s))
SELECT k, count(*) FROM nothing GROUP BY ROLLUP (k)
SELECT * FROM (SELECT k, s, sum(n) FROM a GROUP BY ROLLUP (k, s)) WHERE k IS NULL
SELECT coalesce(title, 'all'), month(day) AS m, sum(amount), rank() OVER (PARTITION BY grouping(title) ORDER BY sum(amount))
  FROM sales JOIN customers c ON c.id = customer JOIN regions USING (region) GROUP BY ROLLUP (title, m)
-- Windows
SELECT id, row_number() OVER w AS r, sum(n) OVER (w ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM a
  WINDOW w AS (PARTITION BY s ORDER BY id) QUALIFY r <= 2 ORDER BY id
SELECT id, last_value(n IGNORE NULLS) OVER (ORDER BY id), count(*) OVER (), lag(n, 1, 0) OVER (ORDER BY id) FROM a
SELECT s, sum(n) / sum(sum(n)) OVER () FROM a GROUP BY s
SELECT id, sum(qty) OVER (ORDER BY day RANGE BETWEEN INTERVAL 3 DAYS PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM sales
SELECT id FROM a QUALIFY rank() OVER (PARTITION BY k ORDER BY n DESC) = 1 ORDER BY row_number() OVER (ORDER BY id DESC)
SELECT sum(n) OVER (PARTITION BY (k + 1) * 2, (s)) FROM a
-- Sets, values and named queries
SELECT k FROM a UNION SELECT k FROM b ORDER BY 1 DESC LIMIT 3
SELECT k FROM a UNION ALL SELECT k FROM b LIMIT 0
SELECT k FROM a UNION SELECT k FROM b UNION ALL SELECT 1
SELECT k FROM a EXCEPT SELECT 1 UNION SELECT 4 INTERSECT SELECT k FROM b
SELECT k, s FROM a INTERSECT SELECT k, s FROM b
SELECT k FROM a EXCEPT ALL SELECT k FROM b
SELECT k FROM a INTERSECT ALL SELECT k FROM b
SELECT NULL AS x, 1 AS y UNION ALL SELECT NULL, 2.5 UNION ALL SELECT 'a', NULL
SELECT id, n FROM a UNION ALL BY NAME SELECT m, id AS ID FROM b
(SELECT id FROM a ORDER BY id LIMIT 2) UNION ALL (SELECT id FROM b ORDER BY id DESC LIMIT 2) ORDER BY id
SELECT a.k, n + 1 FROM a UNION ALL SELECT k, m FROM b ORDER BY a.k, n + 1
VALUES (1, 'a'), (2.5, NULL)
SELECT col0 FROM (VALUES (1), ((SELECT max(k) FROM a)))
WITH x (p, q) AS (SELECT k, sum(n) FROM a GROUP BY k), y AS MATERIALIZED (FROM x WHERE q > 10) SELECT * FROM x, y, x z
  WHERE x.p = y.p AND z.p = x.p + 2
WITH a AS (FROM a WHERE k = 1) SELECT * FROM (WITH a AS (SELECT n FROM a) FROM a), a
WITH x AS (FROM a) SELECT count(*) FROM x JOIN x y ON x.k = y.id WHERE x.n > 10
WITH RECURSIVE up (i, p) AS (SELECT 1, 1 UNION ALL SELECT i + 1, p * 2 FROM up WHERE i < 9) FROM up
WITH RECURSIVE seen AS (SELECT 6 AS id UNION SELECT k FROM a JOIN seen USING (id)), x AS (SELECT 1 UNION SELECT 2) FROM seen, x
SELECT * FROM generate_series(10, 1, -3), range(2), range(5, 5) r(none) UNION ALL BY NAME FROM generate_series(10, 1, -3)
SELECT d::DATE FROM generate_series(DATE '2024-01-01', DATE '2024-04-01', INTERVAL 1 MONTH) g(d)
-- A value that cannot be converted is never reached
SELECT v::INTEGER FROM (VALUES ('1'), ('x'), ('3')) t(v) WHERE v <> 'x' AND v::INTEGER > 1
-- Changes
CREATE TABLE c AS FROM a
CREATE VIEW v (total) AS SELECT sum(n) FROM c
CREATE VIEW w AS SELECT total + 1 FROM v
UPDATE c SET n = id, id = n WHERE k > 1
FROM c, w
UPDATE c AS x SET n = m * 1.5 FROM b WHERE b.id = x.k
FROM c
DELETE FROM c WHERE n > 20
DELETE FROM c USING b WHERE b.s = c.s AND m = 30
INSERT INTO c (s, ID) VALUES ('new', 100), (NULL, 101)
INSERT INTO c SELECT id, k, s, m FROM b WHERE k = 1
INSERT INTO c BY NAME SELECT 7 AS n
FROM c, v
CREATE TABLE IF NOT EXISTS c AS SELECT 1
CREATE OR REPLACE TABLE c AS SELECT n FROM c WHERE n < 10
FROM w
DROP VIEW w
DROP TABLE IF EXISTS missing
CREATE TABLE w (day DATE, amount DECIMAL(10, 2), note VARCHAR)
INSERT INTO w VALUES ('2024-03-08', 1.005, 3)
FROM w
DELETE FROM w
SELECT count(*) FROM w
