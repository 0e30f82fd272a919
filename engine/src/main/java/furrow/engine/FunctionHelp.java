package furrow.engine;

/** A built-in function or operator, as the editor and the reference present it. */
public record FunctionHelp(String name, String usage, String help, String topic) {}
