SELECT prodct FROM sales
--> [prodct] Did you mean `product`?
SELECT * FROM sale
--> [sale] Did you mean `sales`?
SELECT count(x.*) FROM a
--> [x.*] no table named `x`
SELECT count(b.*) FROM a LEFT JOIN b USING (k)
--> [b.*] with an outer join
SELECT x.id FROM a
--> [x.id] no table named `x`
SELECT * FROM a WHERE s = "north"
--> ["north"] Text goes between single quotes.
SELECT k FROM a, b
--> [k] could be a.k or b.k
SELECT s, n FROM a GROUP BY s
--> [n] must be in GROUP BY
SELECT * FROM a WHERE sum(n) > 1
--> [sum(n)] Use HAVING.
SELECT * FROM a WHERE rank() OVER (ORDER BY n) = 1
--> [rank() OVER (ORDER BY n)] Use QUALIFY.
SELECT sum(max(n)) FROM a
--> [max(n)] another aggregate
SELECT row_number() FROM a
--> [row_number()] needs a window
SELECT sum(n) OVER v FROM a
--> [v] no window named
SELECT id FROM a ORDER BY 2
--> [2] from 1 to 1
SELECT id FROM a ORDER BY 'id'
--> ['id'] this is a text
SELECT (SELECT id, k FROM a)
--> [(SELECT id, k FROM a)] one column, not 2
SELECT id FROM a UNION SELECT id, k FROM b
--> [SELECT id FROM a UNION SELECT id, k FROM b] needs 1 columns
SELECT id FROM a LIMIT 1 UNION SELECT id FROM b
--> [SELECT id FROM a LIMIT 1] needs parentheses
SELECT (SELECT max(a.n) FROM b) FROM a
--> [max(a.n)] needs a GROUP BY
SELECT * FROM a JOIN b
--> [JOIN] ON or USING
SELECT * FROM a ASOF JOIN b ON a.k = b.k
--> [ASOF JOIN b ON a.k = b.k] by one of <
SELECT * FROM a POSITIONAL JOIN b
--> [POSITIONAL] not supported
SELECT * FROM a USING SAMPLE 3
--> [USING] USING SAMPLE is not supported
SELECT * FROM a TABLESAMPLE 3
--> [TABLESAMPLE] not supported
SELECT * FROM a FULL JOIN LATERAL (SELECT n) x ON true
--> [FULL JOIN LATERAL (SELECT n) x ON true] only an inner or a left join
SELECT true = k IN (1, 2) FROM a
--> [IN] between parentheses
SELECT 'a' 'b'
--> ['a'] another text follows
SELECT ~k FROM a
--> [~k] xor(x, -1)
SELECT "like"(s) FROM a
--> ["like"] name of a function
SELECT total: sum(n) FROM a
--> [:] after AS
SELECT id FROM a ORDER BY -1
--> [-1] from 1 to 1
SELECT * FROM a JOIN b ON a.id = b.id ON a.k = b.k
--> [JOIN] one ON
SELECT * FROM a JOIN b, regions
--> [JOIN] one ON
SELECT k, (SELECT sum(mm) FROM b) FROM a GROUP BY k
--> [mm] no column named
SELECT * FROM a PIVOT (sum(n) FOR s IN ('x'))
--> [PIVOT] not supported
SELECT * FROM a FOR UPDATE
--> [FOR] FOR UPDATE is not supported
SELECT * FROM a ORDER BY s COLLATE nocase
--> [COLLATE] not supported
SELECT * FROM a LIMIT 1, 2
--> [1] not supported
SELECT * FROM a LIMIT 1 BY k
--> [1] not supported
SELECT * FROM a ORDER BY n FETCH FIRST 1 ROW WITH TIES
--> [WITH] WITH TIES is not supported
SELECT k FROM a GROUP BY k DESC NULLS LAST
--> [DESC] does not fit
SELECT TOP 3 id FROM a
--> [3] does not fit here
SELECT * INTO c FROM a
--> [SELECT * INTO c FROM a] SELECT INTO is not supported
SELECT [1, 2]
--> [[] lists
SELECT sum(n) total (n) FROM a
--> [n] not supported
SELECT * FROM a WHER n > 1
--> [n] misspelt
SELECT * FROM a WHERE
--> [WHERE] must follow
SELECT (1 + 2
--> [(] never closed
SELECT 'open
--> ['open] closing '
SELEC 1
--> [SELEC] Did you mean `select`?
COPY a TO 'a.csv'
--> [COPY] not supported
ATTACH 'other.db'
--> [ATTACH] not supported
CREATE INDEX i ON a (k)
--> [CREATE INDEX] not supported
CREATE TABLE t (id INTEGER PRIMARY KEY)
--> [id] constraint
CREATE TABLE A AS SELECT 1
--> [A] exists already
CREATE TABLE 'a.csv' AS SELECT 1
--> ['a.csv'] never a file
DROP TABLE a CASCADE
--> [CASCADE] not supported
DELETE FROM a RETURNING id
--> [RETURNING] not supported
DELETE FROM a LIMIT 1
--> [1] not supported
UPDATE a SET nn = 1
--> [nn] no column named
UPDATE a SET n = 1 FROM b WHERE k = 1
--> [k] could be a.k or b.k
INSERT INTO a VALUES (1, 2)
--> [VALUES (1, 2)] needs 4 columns
SELECT $nobody
--> [$nobody] no variable named
CREATE TABLE t AS SELECT 1 AS x; SELECT y FROM t
--> [y] no column named
DROP TABLE a; FROM a
--> [a] no table named
