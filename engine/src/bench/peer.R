# data.table as a peer. It answers the lines that ProcessEngine sends, one each.
suppressMessages({ library(data.table); library(bit64) })
setDTthreads(as.integer(Sys.getenv("BENCH_THREADS")))
# An index left by one run would answer the next.
options(datatable.auto.index = FALSE, datatable.showProgress = FALSE, warn = -1)

numbers <- function(column) {
  if (!is.character(column) && !is.factor(column)) return(as.numeric(column))
  if (is.factor(column)) return(numbers(levels(column))[column])
  text <- unique(column)
  (nchar(text) * 16 + fcoalesce(as.numeric(substring(text, nchar(text))), 0))[chmatch(column, text)]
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

encode <- function(names, columns) {
  plain <- mget(names, tables)
  for (name in names) {
    tables[[paste0(name, "_text")]] <- plain[[name]]
    tables[[name]] <- copy(plain[[name]])
  }
  for (column in columns) {
    levels <- sort(unique(unlist(lapply(plain, function(table) unique(table[[column]])), use.names = FALSE)), method = "radix")
    for (name in Filter(function(name) column %in% names(plain[[name]]), names))
      set(tables[[name]], j = column, value = structure(chmatch(plain[[name]][[column]], levels), levels = levels, class = "factor"))
  }
}

input <- file("stdin", "r")
cat("ready\n")
while (length(line <- readLines(input, 1)) > 0) {
  words <- strsplit(line, "\t")[[1]]
  if (words[1] == "sums") {
    reply(sums(answer, as.integer(words[2]), as.integer(words[3])))
    next
  }
  answer <- NULL
  if (words[1] %in% c("encode", "drop")) {
    if (words[1] == "encode") encode(strsplit(words[2], " ")[[1]], strsplit(words[3], " ")[[1]])
    else rm(list = paste0(words[2], c("", "_text")), envir = tables)
    reply(0)
    next
  }
  code <- if (words[1] == "ask") str2lang(words[2]) else call("fread", words[3])
  start <- Sys.time()
  answer <- eval(code, tables)
  reply(1000 * as.numeric(Sys.time() - start, units = "secs"))
  if (words[1] == "load") assign(words[2], answer, tables)
}
