package furrow.engine;

import java.util.List;
import java.util.stream.Stream;

/** Scripts in which a password has been typed. Each of its pieces has {@link #MARK} in it. */
public final class Mistyped {
    public static final String MARK = "zq7";

    private static final String SCRIPTS = """
            db <- dbConnect("URL", "me", "zq7")
            db <- dbConnect("URL", "me", "ZQ7")
            db <- dbConnect("URL", user = "me", "zq7 zq7")
            db <- dbConnect("URL", "me", NULL, "zq7")
            db <- dbConnect("URL", "me", "zq7", "zq7", "zq7")
            db <- dbConnect('URL', user = 'me', password.env = 'the zq7')
            db <- dbConnect("URL", password = "zq7\\"zq7'zq7")
            db <- dbConnect("URL", pasword = "zq7", usr = "me")
            db <- dbConnect("URL", "password" = "zq7")
            db <- dbConnect("URL", password = zq7)
            db <- dbConnect("URL", password = 7zq7)
            db <- dbConnect("URL", password = zq7!zq7)
            db <- dbConnect("URL", password == "zq7")
            db <- dbConnect("URL", password: "zq7")
            db <- dbConnect("URL", password = "zq7\\zq7")
            db <- dbConnect("URL", password = "zq7"zq7")
            db <- dbConnect(“URL”, user = “me”, password = “zq7”)
            db <- dbConnect("URL, user = "me", password = "zq7")
            db <- dbConnect("URL", user = "me, password = "zq7")
            db <- dbConnect("URL", user = "me" password = "zq7")
            db <- dbConnect("URL" "me" "zq7")
            db <- dbConnect("URL"; "me"; "zq7")
            db <- dbConnect("URL", "me", "zq7"
            db <- dbConnect("URL", "me", "zq7)zq7
            db <- dbConnect("URL", "me", "zq7"))
            db <- dbConnect("URL", "me", "zq7"); 1 +* 2
            x <- "open; db <- dbConnect("URL", "me", "zq7")
            x <- "open¶url <- "jdbc:postgresql://me:zq7@HOST/postgres"
            db <- dbConnect(¶  "URL", # the server¶  user = "me",¶  password =¶    "zq7"¶)
            db <- dbConnect(¶  "URL",¶  "me"¶  "zq7"¶)
            db <- dbConnect("URL",¶  user = "me",¶  password = "zq7"¶1 + 1
            db <- dbconnect("URL", "me", "zq7")
            db <- dbConect("URL", "me", "zq7")
            db <- db_connect("URL", pwd = "zq7")
            db <- connect("URL", "me", "zq7")
            db <- DBI::dbConnect(RPostgres::Postgres(), dbname = "postgres", password = "zq7")
            db <- "URL" |> dbConnect("me", "zq7")
            db <- do.call(dbConnect, list("URL", "me", "zq7"))
            db <- dbConnect("jdbc:postgresql://me:zq7@HOST/postgres")
            db <- dbConnect("jdbc:postgresql://me:zq7/zq7;zq7@zq7?zq7@HOST/postgres")
            db <- dbConnect("jdbc:postgresql://me@firm:123/zq7@HOST/postgres")
            db <- dbConnect("jdbc:postgresql:me:zq7@HOST/postgres")
            db <- dbConnect("postgresql://me:zq7@HOST/postgres")
            db <- dbConnect("pg://me:zq7@HOST/postgres")
            db <- dbConnect("me:zq7@HOST/postgres")
            db <- dbConnect(jdbc:postgresql://me:zq7@HOST/postgres)
            db <- dbConnect("URL?user=me&password=zq7&zq7;zq7/zq7'zq7 zq7&ssl=false")
            db <- dbConnect("jdbc:sqlserver://HOST;user=me;pwd={zq7;zq7}")
            db <- dbConnect("jdbc:oracle:thin:me/zq7@HOST/postgres")
            db <- dbConnect("host=127.0.0.1 password='zq7 zq7' dbname=postgres")
            db <- dbConnect(user = "me", url = "URL?PWD=zq7")
            url <- "URL?password=zq7"
            url = 'postgres://me:zq7@HOST/postgres'; db <- dbConnect(url)
            "URL?password=zq7" -> url
            url <- "host=127.0.0.1 user=me password=zq7"
            url <- "me:zq7@HOST"¶db <- dbConnect(url)
            url <- paste0("jdbc:postgresql://me:", "zq7", "@HOST/postgres")
            url <- sprintf("jdbc:postgresql://%s:%s@HOST/postgres", "me", "zq7")
            url <- paste0(base, "?password=zq7")
            word <- "zq7"; db <- dbConnect("URL", "me", word)
            word <- "zq7"¶url <- paste0("URL?password=", word)¶db <- dbConnect(url)
            login <- list(at = "URL", word = "zq7"); db <- dbConnect(login$at, "me", login$word)
            dbGetQuery("URL?password=zq7", "SELECT 1")
            fread("postgresql://me:zq7@HOST/postgres")
            jdbc:postgresql://me:zq7@HOST/postgres
            1 # dbConnect("URL", "me", "zq7")
            1 # it's at URL?password=zq7
            """;

    private Mistyped() {}

    /** The addresses name this port of the loopback interface. */
    public static List<String> scripts(int port) {
        return Stream.of(SCRIPTS.split("\n", 0))
                .map(script -> script.replace("URL", "jdbc:postgresql://HOST/postgres")
                        .replace("HOST", "127.0.0.1:" + port)
                        .replace("host=127.0.0.1", "host=127.0.0.1 port=" + port)
                        .replace('¶', '\n'))
                .toList();
    }
}
