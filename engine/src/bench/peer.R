# data.table as a peer. It answers the lines that ProcessEngine sends, one each.
suppressMessages({ library(data.table); library(bit64) })
setDTthreads(as.integer(Sys.getenv("BENCH_THREADS")))
# An index left by one run would answer the next.
options(datatable.auto.index = FALSE, datatable.showProgress = FALSE, warn = -1)

numbers <- function(column) {
  if (!is.character(column) && !is.factor(column)) return(as.numeric(column))
  text <- as.character(unique(column))
  (nchar(text) * 16 + fcoalesce(as.numeric(substring(text, nchar(text))), 0))[chmatch(as.character(column), text)]
}

sums <- function(table, ordered, most) {
  last <- numbers(table[[ncol(table)]])
  c(nrow(table), sapply(seq_len(min(ncol(table), most)), function(k) {
    values <- numbers(table[[k]])
    c(sum(values, na.rm = TRUE), sum(values * (if (k == ordered + 1) seq_along(values) else last), na.rm = TRUE))
  }))
}

reply <- function(values) cat(sprintf("%.17g", values), "\n")
tables <- new.env()
input <- file("stdin", "r")
cat("ready\n")
while (length(line <- readLines(input, 1)) > 0) {
  words <- strsplit(line, "\t")[[1]]
  if (words[1] == "sums") {
    reply(sums(answer, as.integer(words[2]), as.integer(words[3])))
    next
  }
  answer <- NULL
  code <- if (words[1] == "ask") str2lang(words[2]) else call("fread", words[3])
  start <- Sys.time()
  answer <- eval(code, tables)
  reply(1000 * as.numeric(Sys.time() - start, units = "secs"))
  if (words[1] == "load") assign(words[2], answer, tables)
}
