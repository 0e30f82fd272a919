package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.plan.Formula;
import furrow.engine.value.Constant;
import java.util.List;

/** {@code LIKE} and {@code ILIKE}. */
final class Like {
    private static final Builtin LIKE = Builtin.unlisted("LIKE", Reach.ROW, (builder, in) -> {
        String escape = builder.scalar(in.getLast()).text();
        return RegexFunctions.byPattern(builder, DataType.LOGICAL, in.subList(0, 2), settings -> {
            LikePattern pattern = new LikePattern(settings.getFirst(), escape);
            return (texts, found, _) ->
                    pattern.match(texts, found, builder.job().monitor());
        });
    });

    private Like() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.operator("like", call -> like(call, call.text(0), call.text(1)));
        catalog.operator(
                "ilike",
                call -> like(
                        call,
                        call.site().call("tolower", call.text(0)),
                        call.site().call("tolower", call.text(1))));
    }

    private static Formula like(Arguments call, Formula text, Formula pattern) {
        Site site = call.site();
        String escape = call.has(2) ? call.word(2) : "";
        if (StringCutting.length(escape) > 1) {
            throw FurrowException.type("ESCAPE needs a single character");
        }
        Constant fixed = Site.constant(pattern);
        List<String> parts = fixed == null ? List.of() : new LikePattern(fixed.text(), escape).plainParts();
        if (parts.size() == 1) {
            return site.call("==", text, site.of(parts.getFirst()));
        }
        if (parts.size() == 2 && parts.contains("")) {
            return site.call(
                    parts.getLast().isEmpty() ? "startsWith" : "endsWith", text, site.of(String.join("", parts)));
        }
        if (parts.size() == 3 && parts.getFirst().isEmpty() && parts.getLast().isEmpty()) {
            return StringFunctions.contains(site, text, site.of(parts.get(1)));
        }
        return site.call(LIKE, text, pattern, site.of(escape));
    }
}
