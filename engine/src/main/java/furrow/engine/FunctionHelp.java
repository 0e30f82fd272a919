package furrow.engine;

import furrow.engine.function.Registry;
import furrow.engine.sql.function.SqlFunctions;
import java.util.ArrayList;
import java.util.List;

/** A built-in function or operator, as the editor and the reference present it. */
public record FunctionHelp(String name, String usage, String help, String topic) {
    static List<FunctionHelp> ofBrackets() {
        return Registry.functions().stream()
                .map(function -> new FunctionHelp(function.name(), function.usage(), function.help(), function.topic()))
                .toList();
    }

    static List<FunctionHelp> ofSql() {
        List<FunctionHelp> all = new ArrayList<>();
        for (SqlFunctions.Description function : SqlFunctions.all()) {
            String usual = function.names().getFirst();
            function.names()
                    .forEach(name -> all.add(new FunctionHelp(
                            name,
                            name + function.usage().substring(usual.length()),
                            name.equals(usual) ? function.help() : "The same as " + usual + ".",
                            function.topic())));
        }
        return all;
    }
}
