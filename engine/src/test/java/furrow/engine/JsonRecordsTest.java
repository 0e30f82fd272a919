package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.io.Problem;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a JSON document has its rows. */
class JsonRecordsTest extends JsonFixture {
    private static final String REPLY =
            "{'page': 1, 'data': [{'id': 1}, {'id': 2}], 'included': {'people': [{'name': 'Ada'}]}}";

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            {'ok': true, 'response': {'docs': [{'k': 'x'}, {'k': 'y'}]}} => k | x | y
            {'total': 2, 'users': [{'k': 'x'}, {'k': 'y'}]} => k | x | y
            [{'page': 1, 'pages': 1}, [{'k': 'x'}, {'k': 'y'}]] => k | x | y
            {'data': {'users': [{'k': 'x', 'v': 1}, null, {'k': 'y', 'v': 2}]}} => k,v | x,1 | , | y,2
            {'AA': {'k': 'x', 'v': 1}, 'BB': {'k': 'y', 'v': 2}} => key,k,v | AA,x,1 | BB,y,2
            {'0': {'k': 'x', 'v': 1}, '1': {'k': 'y', 'v': 2}} => k,v | x,1 | y,2
            {'k': {'0': 'x', '1': 'y'}, 'v': {'0': 1, '1': 2}} => k,v | x,1 | y,2
            {'k': {'a': 'x', 'b': 'y'}, 'v': {'a': 1, 'b': 2}} => key,k,v | a,x,1 | b,y,2
            {'k': ['x', 'y'], 'v': [1, 2]} => k,v | x,1 | y,2
            {'columns': ['k', 'v'], 'index': [7, 9], 'data': [['x', 1], ['y', 2]]} => key,k,v | 7,x,1 | 9,y,2
            {'columns': ['k', 'v'], 'index': [], 'data': []} => k,v
            {'schema': {'fields': [{'name': 'k'}]}, 'data': [{'k': 'x'}, {'k': 'y'}]} => k | x | y
            [['x', 1], ['y', 2, true]] => V1,V2,V3 | x,1, | y,2,TRUE
            [['name', 'size'], ['x', 1]] => name,size | x,1
            {'id': 1, 'tags': ['a', 'b'], 'home': {'city': 'Oslo'}} => id,tags,home | 1,['a','b'],{'city':'Oslo'}
            {'id': 1, 'value': [1, 2]} => id,value | 1,[1,2]
            {'id': 1, 'data': [{'k': 'x'}]} {'id': 2, 'data': []} => id,data | 1,[{'k':'x'}] | 2,[]
            """)
    void theRowsAreFound(String json, String table) {
        open(write("a.json", json));
        assertThat(answer("DT")).isEqualTo(table);
    }

    @Test
    void theFeaturesOfGeoJsonAreRowsWithoutAProblem() {
        assertThat(open(write("a.geojson", """
                {'type': 'FeatureCollection', 'features': [
                  {'type': 'Feature', 'properties': {'pop': 7}, 'geometry': {'type': 'Point', 'coordinates': [10.75, 59.9]}},
                  {'type': 'Feature', 'properties': {'pop': 9}, 'geometry': null}]}
                """))).isEmpty();
        assertThat(answer("DT[, .(properties.pop, north = geometry.coordinates.2)]"))
                .isEqualTo("properties.pop,north | 7,59.9 | 9,");
    }

    @Test
    void whatIsLeftOutIsNamedAndCanBeChosen() {
        assertThat(open(write("a.json", REPLY))).extracting(Problem::text).containsExactly("page, included");
        assertThat(answer("fread('a.json', records = 'included.people')")).isEqualTo("name | Ada");
        assertThat(answer("sql(\"from read_json('a.json', records = 'included.people')\")"))
                .isEqualTo("name | Ada");
        assertThat(answer("names(fread('a.json', records = '.'))")).isEqualTo("V1 | page | data | included");
        assertThat(answer("names(fread('a.json', literal = TRUE))")).isEqualTo("V1 | page | data | included");
        assertThatThrownBy(() -> answer("fread('a.json', records = 'people')"))
                .hasMessageContaining("no records at `people`, but some at data, included.people");
    }

    @Test
    void aHeadingIsLeftOutOnlyBeforeASingleList() {
        assertThat(open(write("a.json", "[{'page': 1}, [{'k': 1}]]")))
                .singleElement()
                .satisfies(problem -> assertThat(problem.reason()).contains("left out"));
        assertThatThrownBy(() -> open(write("b.json", "[{'page': 1}, [{'k': 1}], [{'k': 2}]]")))
                .hasMessageContaining("each row must be an object");
    }

    @Test
    void aReplyWithoutRecordsSaysSo() {
        assertThatThrownBy(() -> open(write("a.json", "{'data': [], 'next': null}")))
                .hasMessageContaining("it has no records at `data`");
    }

    @Test
    void rowsAreNotLostToARepeatedKey() {
        assertThatThrownBy(() -> open(write("a.json", "{'columns': ['k'], 'data': [[1]], 'data': [[2]]}")))
                .hasMessageContaining("the key \"data\" appears twice");
    }

    @Test
    void aLayoutCanBeNamed() {
        assertThat(open(write("b.json", "{'a': {'x': 1, 'y': 'p'}, 'b': {'x': 3, 'y': 'q'}}")))
                .isEmpty();
        assertThat(open(write("a.json", "{'a': {'x': 1, 'y': 2}, 'b': {'x': 3, 'y': 4}}")))
                .extracting(Problem::reason)
                .singleElement()
                .asString()
                .contains("were taken as rows");
        assertThat(answer("fread('a.json', orient = 'index')")).isEqualTo("key,x,y | a,1,2 | b,3,4");
        assertThat(answer("fread('a.json', orient = 'columns')")).isEqualTo("key,a,b | x,1,3 | y,2,4");
        assertThatThrownBy(() -> answer("fread('a.json', orient = 'values')")).hasMessageContaining("not laid out");
        write("a.csv", "a,b\n1,2\n");
        assertThatThrownBy(() -> answer("fread('a.csv', records = 'data')"))
                .hasMessageContaining("`records` is for JSON");
    }

    @Test
    void aPathGoesThroughEachLineAndEachList() {
        write(
                "a.jsonl",
                "{'orders': [{'lines': [{'n': 1}, {'n': 2}]}, {'lines': null}]}\n{'orders': [{'lines': [{'n': 3}]}]}\n");
        assertThat(answer("fread('a.jsonl', records = 'orders.lines')")).isEqualTo("n | 1 | 2 | 3");
    }

    @Test
    void oneLineOfJsonLinesIsOneRow() {
        open(write("a.jsonl", REPLY + "\n"));
        assertThat(answer("DT[, .(page)]")).isEqualTo("page | 1");
    }

    @Test
    void thePagesOfAReplyAreOneTable() {
        write("pages/1.json", "{'data': [{'id': 1, 'user': {'age': 30}}], 'next': 2}");
        write("pages/2.json", "{'data': [{'id': 2, 'user': {'age': 41.5, 'city': 'Rome'}}], 'next': 3}");
        write("pages/3.json", "{'data': [], 'next': null}");
        assertThat(answer("expand(fread('pages'))")).isEqualTo("id,user.age,user.city | 1,30, | 2,41.5,Rome");
    }

    @Test
    void anyEncodingOfJsonGivesTheSameValues() throws IOException {
        String json = "{\"data\": [{\"user\": {\"name\": \"Zoë\"}}]}";
        open(Files.writeString(folder.resolve("wide.json"), json, UTF_16));
        assertThat(answer("DT[, .(user, user.name)]")).isEqualTo("user,user.name | {'name':'Zoë'},Zoë");
        open(write("marked.json", "\uFEFF" + json));
        assertThat(answer("DT[, .(user, user.name)]")).isEqualTo("user,user.name | {'name':'Zoë'},Zoë");
    }
}
