-- Small tables with missing keys, repeated keys, ties and rows without partners.
CREATE TABLE a AS FROM (VALUES (1, 1, 'x', 10), (2, 1, 'y', 20), (3, 2, 'x', NULL), (4, NULL, 'z', 40), (5, 3, NULL, 50),
  (6, 3, 'y', 50), (7, NULL, NULL, NULL), (8, 9, 'x', 5)) v(id, k, s, n);
CREATE TABLE b AS FROM (VALUES (1, 1, 'x', 15), (2, 1, 'x', 5), (3, 2, 'y', 30), (4, NULL, 'z', 40), (5, 4, 'w', NULL),
  (6, 3, NULL, 50), (7, NULL, NULL, 1)) v(id, k, s, m);
CREATE TABLE nothing AS FROM b WHERE false;
CREATE TABLE "Odd Names" AS SELECT id AS "Order Id", k AS "year", s AS "select", n AS "a.b", 1 AS top, 2 AS sample,
  3 AS "range", 4 AS "say ""hi""", 5 AS größe FROM a;
CREATE TABLE customers AS SELECT i AS id, 'c' || (i * 7 % 40) AS name, CASE WHEN i % 9 > 0 THEN i % 4 END AS region
  FROM range(40) r(i);
CREATE TABLE regions AS FROM (VALUES (0, 'north'), (1, 'south'), (2, 'east'), (5, 'west')) v(region, title);
CREATE TABLE sales AS SELECT i AS id, CASE WHEN i % 23 > 0 THEN i * i % 47 END AS customer, i * 31 % 11 AS product,
  DATE '2024-01-01' + (i * 13 % 200)::INTEGER AS day, ((i * 7919 % 1000) / 8)::DECIMAL(10, 3) AS amount, i % 5 + 1 AS qty
  FROM range(500) r(i);
CREATE TABLE prices AS SELECT i % 10 AS product, DATE '2024-01-03' + (i * 3)::INTEGER AS day, i * 1.5 AS price
  FROM range(60) r(i);
