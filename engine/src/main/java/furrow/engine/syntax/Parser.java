package furrow.engine.syntax;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Node.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns a script into statements, by precedence climbing. */
public final class Parser {
    private static final int LONGEST_SCRIPT = 1 << 20;

    /** How many parentheses and the like may be open at once. */
    public static final int DEEPEST_NESTING = 200;

    /** A chain such as {@code a + b + c} nests too, but reads as flat, so it may be longer. */
    public static final int DEEPEST_TREE = 600;

    private final Tokens tokens;
    private int nesting;
    private int depth;

    private Parser(String script) {
        tokens = new Tokens(script);
    }

    /** Refuses a script, in either language, that is too long. */
    public static void limitLength(String script) {
        if (script.length() > LONGEST_SCRIPT) {
            throw new QueryException(
                    FurrowException.Category.LIMIT,
                    "a script may be at most 1 MB long. Read long lists of values from a file with fread.",
                    new Place(script, 0, 1));
        }
    }

    public static List<Node> parse(String script) {
        limitLength(script);
        Parser parser = new Parser(script);
        List<Node> statements = parser.statements();
        if (parser.tokens.peek().kind() != Token.Kind.END) {
            throw parser.tokens.unexpected("a statement");
        }
        return statements;
    }

    private List<Node> statements() {
        List<Node> statements = new ArrayList<>();
        boolean separated = true;
        while (tokens.peek().kind() != Token.Kind.END && !tokens.peek().is("}")) {
            if (tokens.takeIf(";") || tokens.takeIf("\n")) {
                separated = true;
            } else if (separated) {
                statements.add(expression(Precedence.EQUALS_SIGN));
                separated = false;
            } else {
                throw tokens.unexpected("an operator or a new line");
            }
        }
        return statements;
    }

    private Node expression(Precedence loosest) {
        int outerDepth = depth;
        tokens.skipLineEnds();
        if (nesting++ > DEEPEST_NESTING) {
            throw tooDeep("this nests more than " + DEEPEST_NESTING + " levels deep. Name its parts with variables.");
        }
        Node left = prefixed();
        for (Precedence level; (level = Precedence.ofInfix(tokens.peek())) != null && level.compareTo(loosest) >= 0; ) {
            deepen();
            Token operator = tokens.take();
            left = infix(left, operator, expression(level.ofRightOperand()));
            if (level == Precedence.COMPARISON && Precedence.ofInfix(tokens.peek()) == level) {
                throw Tokens.error(
                        "comparisons cannot be chained. Write a < x & x < b.",
                        tokens.peek().place());
            }
        }
        nesting--;
        depth = outerDepth;
        return left;
    }

    private void deepen() {
        if (++depth > DEEPEST_TREE) {
            throw tooDeep("this chains more than " + DEEPEST_TREE + " operators. Use %in%, rowSums or variables.");
        }
    }

    private QueryException tooDeep(String reason) {
        return new QueryException(
                FurrowException.Category.LIMIT, reason, tokens.peek().place());
    }

    private static Node infix(Node left, Token operator, Node right) {
        Place place = left.place().to(right.place());
        return switch (operator.value()) {
            case "<-", "=" -> Shorthands.assignment(left, operator.value(), right, place);
            case "->" -> Shorthands.assignment(right, operator.value(), left, place);
            case "<<-" ->
                throw Tokens.error("a function cannot assign outside itself. Return the value.", operator.place());
            case "|>", "%>%" -> Shorthands.pipe(left, operator, right);
            default -> call(operator.is("**") ? "^" : operator.value(), operator.place(), place, left, right);
        };
    }

    private static Node call(String function, Place head, Place place, Node... operands) {
        List<Argument> arguments = Stream.of(operands)
                .map(node -> new Argument("", node, node.place()))
                .toList();
        return new Node.Call(function, arguments, head, place);
    }

    private Node prefixed() {
        Token first = tokens.peek();
        if (first.is("-") || first.is("+") || first.is("!")) {
            tokens.take();
            Node operand = expression(first.is("!") ? Precedence.NOT : Precedence.SIGN);
            return call(first.value(), first.place(), first.place().to(operand.place()), operand);
        }
        Node node = primary();
        for (Token next = tokens.peek();
                next.is("(") || next.is("[") || next.is("$") || next.is("::");
                next = tokens.peek()) {
            deepen();
            node = suffixed(node, tokens.take());
        }
        return node;
    }

    private Node suffixed(Node node, Token opening) {
        if (opening.is("::")) {
            return name();
        }
        if (opening.is("$")) {
            Token column = nameOrString();
            Token text = new Token(Token.Kind.STRING, column.value(), column.place());
            return call(
                    "[[",
                    opening.place(),
                    node.place().to(column.place()),
                    node,
                    new Node.Literal(text, column.place()));
        }
        List<Argument> arguments = new ArrayList<>();
        if (opening.is("[") && tokens.takeIf("[")) {
            arguments.add(new Argument("", node, node.place()));
            arguments(opening, "]", arguments);
            return new Node.Call(
                    "[[",
                    arguments,
                    opening.place(),
                    node.place().to(tokens.close(opening, "]").place()));
        }
        Place place = node.place().to(arguments(opening, opening.is("[") ? "]" : ")", arguments));
        if (opening.is("[")) {
            return new Node.Index(node, arguments, place);
        }
        if (node instanceof Node.Name name) {
            return new Node.Call(name.name(), arguments, name.place(), place);
        }
        if (node instanceof Node.Literal literal && literal.token().kind() == Token.Kind.STRING) {
            return new Node.Call(literal.token().value(), arguments, literal.place(), place);
        }
        throw Tokens.error("only a named function can be called. Is an operator missing before `(`?", opening.place());
    }

    /** Adds the arguments up to the closing bracket, and returns its place. */
    private Place arguments(Token opening, String closing, List<Argument> arguments) {
        boolean joined = tokens.joinsLines;
        tokens.joinsLines = true;
        if (!tokens.peek().is(closing)) {
            do {
                arguments.add(argument(closing));
            } while (tokens.takeIf(","));
        }
        Token end = tokens.close(opening, closing);
        tokens.joinsLines = joined;
        return end.place();
    }

    private Argument argument(String closing) {
        Token first = tokens.peek();
        if (first.is(",") || first.is(closing) || first.kind() == Token.Kind.END) {
            return new Argument("", null, first.place());
        }
        String name = "";
        if (tokens.peekAhead(1).is("=")) {
            name = nameOrString().value();
            tokens.take();
        }
        Node value = expression(Precedence.ASSIGNMENT);
        if (value instanceof Node.Assign) {
            throw Tokens.error(
                    "an argument cannot assign. To compare with a negative number, write x < -1. To add a column, write DT[, name := value].",
                    value.place());
        }
        return new Argument(name, value, first.place().to(value.place()));
    }

    private Node primary() {
        Token first = tokens.peek();
        return switch (first.kind()) {
            case NUMBER, STRING, CONSTANT -> new Node.Literal(tokens.take(), first.place());
            case NAME -> name();
            case KEYWORD -> keyword();
            default -> {
                if (!first.is("(") && !first.is("{")) {
                    throw tokens.unexpected("a value");
                }
                yield first.is("(") ? parenthesized() : block();
            }
        };
    }

    private Node.Call parenthesized() {
        Token opening = tokens.expect("(");
        boolean joined = tokens.joinsLines;
        tokens.joinsLines = true;
        Node inner = expression(Precedence.ASSIGNMENT);
        Place place = opening.place().to(tokens.close(opening, ")").place());
        tokens.joinsLines = joined;
        return new Node.Call("(", List.of(new Argument("", inner, inner.place())), opening.place(), place);
    }

    private Node block() {
        Token opening = tokens.take();
        boolean joined = tokens.joinsLines;
        tokens.joinsLines = false;
        List<Node> statements = statements();
        Place place = opening.place().to(tokens.close(opening, "}").place());
        tokens.joinsLines = joined;
        return new Node.Block(statements, place);
    }

    private Node keyword() {
        Token keyword = tokens.peek();
        if (keyword.is("else") || keyword.is("in")) {
            throw tokens.unexpected("a value");
        }
        Place start = tokens.take().place();
        return switch (keyword.value()) {
            case "if" -> choice(start);
            case "for" -> loop(start);
            case "function" -> lambda(start);
            case "break", "next" -> new Node.Jump(keyword.is("break"), start);
            default ->
                throw Tokens.error(
                        "there is no " + keyword.value() + " loop. Write for (i in 1:n), and leave it with break.",
                        start);
        };
    }

    private Node choice(Place start) {
        Node condition = parenthesized().operand(0);
        Node then = body();
        if (!tokens.peekAhead(0).is("else")) {
            return new Node.If(condition, then, null, start.to(then.place()));
        }
        tokens.skipLineEnds();
        tokens.take();
        Node otherwise = body();
        return new Node.If(condition, then, otherwise, start.to(otherwise.place()));
    }

    private Node loop(Place start) {
        Token opening = tokens.expect("(");
        Node.Name variable = name();
        tokens.expect("in");
        Node values = expression(Precedence.FORMULA);
        tokens.skipLineEnds();
        tokens.close(opening, ")");
        Node body = body();
        return new Node.For(variable, values, body, start.to(body.place()));
    }

    private Node lambda(Place start) {
        List<Argument> written = new ArrayList<>();
        arguments(tokens.expect("("), ")", written);
        List<Argument> parameters = new ArrayList<>();
        for (Argument parameter : written) {
            if (!parameter.name().isEmpty()) {
                parameters.add(parameter);
            } else if (parameter.value() instanceof Node.Name name) {
                parameters.add(new Argument(name.name(), null, name.place()));
            } else {
                throw Tokens.error("a parameter must be a name, or name = default", parameter.place());
            }
        }
        Node body = body();
        return new Node.Lambda(parameters, body, start.to(body.place()));
    }

    private Node body() {
        return expression(Precedence.EQUALS_SIGN);
    }

    private Node.Name name() {
        if (tokens.peek().kind() != Token.Kind.NAME) {
            throw tokens.unexpected("a name");
        }
        Token token = tokens.take();
        return new Node.Name(token.value(), token.place());
    }

    private Token nameOrString() {
        if (tokens.peek().kind() != Token.Kind.NAME && tokens.peek().kind() != Token.Kind.STRING) {
            throw tokens.unexpected("a name");
        }
        return tokens.take();
    }
}
