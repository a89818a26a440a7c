#include "tools/sql-explain/options.h"

#include <getopt.h>
#include <unistd.h>

#include <algorithm>
#include <optional>

#include "tools/sql-explain/exit_status.h"
#include "tools/sql-explain/stage_name.h"

namespace aragonite::tool {
namespace {

constexpr std::string_view kHelp = R"(Usage: sql-explain [OPTION]... [FILE]...
Check SQL and print its plans, without a cluster.

The SQL comes from each FILE and -e in order, or else from standard input (-).

  -e, --sql SQL       take SQL from the command line
  -d, --dialect NAME  spark (default), hive, flink or ansi
  -c, --catalog FILE  run FILE's statements first, printing no plans; repeatable
  -s, --stats FILE    read table statistics from a JSON file; repeatable
  -D, --define K=V    let ${K} stand for V; repeatable
  -u, --until STAGE   stop after parse, validate, optimize or plan (default)
  -f, --format NAME   text    the plan of each stage (default)
                      json    the columns, plans and errors, as one document
                      scopes  where names are looked up; stops after validate
                      ast     the syntax tree; stops after parse
                      sql     the statement, formatted; stops after parse
      --check         print only the problems; stops after validate
      --strict        with --check, count a warning as an error
      --verify        check the plan after each stage and rewrite (slow)
      --jsonl         answer one JSON request a line on standard input
  -h, --help          print this text
      --version       print the version

Exit status: 0 if every statement is accepted, 1 if one is refused, 2 for a
wrong call or a file that cannot be read or written.

Example: sql-explain --catalog schema.sql -e 'SELECT name FROM customers'
)";

// What getopt_long returns for an argument that is no option, given the leading '-' below.
constexpr int kOperand = 1;
constexpr int kVerify = 256;
constexpr int kJsonl = 257;
constexpr int kVersion = 258;
constexpr int kCheck = 259;
constexpr int kStrict = 260;

constexpr const char* kShortOptions = "-:e:d:c:s:D:u:f:h";
constexpr option kLongOptions[] = {
    {"sql", required_argument, nullptr, 'e'},     {"dialect", required_argument, nullptr, 'd'},
    {"catalog", required_argument, nullptr, 'c'}, {"stats", required_argument, nullptr, 's'},
    {"define", required_argument, nullptr, 'D'},  {"until", required_argument, nullptr, 'u'},
    {"format", required_argument, nullptr, 'f'},  {"verify", no_argument, nullptr, kVerify},
    {"jsonl", no_argument, nullptr, kJsonl},      {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, kVersion},  {"check", no_argument, nullptr, kCheck},
    {"strict", no_argument, nullptr, kStrict},    {},
};

struct FormatRow {
  std::string_view name;
  Format format;
  Stage default_until;
};

constexpr FormatRow kFormats[] = {
    {"text", Format::kText, Stage::kPlan},        {"json", Format::kJson, Stage::kPlan},
    {"scopes", Format::kScopes, Stage::kConvert}, {"ast", Format::kAst, Stage::kParse},
    {"sql", Format::kSql, Stage::kParse},
};

[[noreturn]] void FailCall(const std::string& message) {
  throw FatalError{message + " (see sql-explain --help)"};
}

[[noreturn]] void FailValue(const std::string& flag, const std::string& value,
                            const std::string& choices) {
  FailCall(flag + " takes " + choices + ", not `" + value + "`");
}

DialectId ParseDialect(const std::string& name) {
  const std::optional<DialectId> dialect = FindDialect(name);
  if (!dialect) FailValue("--dialect", name, "spark, hive, flink or ansi");
  return *dialect;
}

std::pair<std::string, std::string> ParseDefinition(const std::string& text) {
  const size_t sign = text.find('=');
  if (sign == 0 || sign == std::string::npos) FailValue("--define", text, "NAME=VALUE");
  return {text.substr(0, sign), text.substr(sign + 1)};
}

Stage ParseUntil(const std::string& name) {
  const std::optional<Stage> stage = FindLastStage(name);
  if (!stage || *stage == Stage::kExecute) {
    FailValue("--until", name, "parse, validate, optimize or plan");
  }
  return *stage;
}

const FormatRow& ParseFormat(const std::string& name) {
  for (const FormatRow& row : kFormats) {
    if (row.name == name) return row;
  }
  FailValue("--format", name, "text, json, scopes, ast or sql");
}

void CheckStandardInputIsReadOnce(const Options& options) {
  auto readers = std::count(options.catalogs.begin(), options.catalogs.end(), "-") +
                 std::count(options.statistics.begin(), options.statistics.end(), "-");
  if (options.action == Action::kServe) ++readers;
  for (const Input& input : options.inputs) {
    if (!input.is_sql && input.argument == "-") ++readers;
  }
  if (readers > 1) FailCall("standard input can be read only once");
}

}  // namespace

Options ParseCommandLine(int argc, char** argv) {
  Options options;
  std::optional<Stage> until;
  const FormatRow* format = nullptr;
  for (;;) {
    const char* argument = argv[optind];
    const int code = getopt_long(argc, argv, kShortOptions, kLongOptions, nullptr);
    if (code == -1) break;
    switch (code) {
      case kOperand:
      case 'e':
        options.inputs.push_back({.argument = optarg, .is_sql = code == 'e'});
        break;
      case 'd':
        options.dialect = ParseDialect(optarg);
        break;
      case 'c':
        options.catalogs.emplace_back(optarg);
        break;
      case 's':
        options.statistics.emplace_back(optarg);
        break;
      case 'D':
        options.variables.push_back(ParseDefinition(optarg));
        break;
      case 'u':
        until = ParseUntil(optarg);
        break;
      case 'f':
        format = &ParseFormat(optarg);
        break;
      case kVerify:
        options.verify = true;
        break;
      case kStrict:
        options.strict = true;
        break;
      case kCheck:
      case kJsonl: {
        const Action action = code == kCheck ? Action::kCheck : Action::kServe;
        if (options.action != Action::kExplain && options.action != action)
          FailCall("--check and --jsonl exclude each other");
        options.action = action;
        break;
      }
      case 'h':
      case kVersion:
        options.action = code == 'h' ? Action::kHelp : Action::kVersion;
        return options;
      case ':':
        FailCall(std::string("`").append(argument) + "` needs a value");
      default:
        FailCall("there is no option `" + std::string(argument) + "`");
    }
  }
  for (int i = optind; i < argc; ++i) options.inputs.push_back({.argument = argv[i]});

  if (options.action == Action::kServe) {
    if (until || format != nullptr || !options.inputs.empty()) {
      FailCall("--jsonl takes no FILE, -e, --until or --format: each request brings its own");
    }
  } else if (options.inputs.empty()) {
    if (isatty(STDIN_FILENO) != 0) FailCall("give a file, or SQL with -e, or - to type it");
    options.inputs.push_back({.argument = "-"});
  }
  CheckStandardInputIsReadOnce(options);

  if (options.action == Action::kCheck) {
    if (format != nullptr) FailCall("--check prints only problems, and takes no --format");
    until = until.value_or(Stage::kConvert);
  } else if (options.strict) {
    FailCall("--strict needs --check");
  }

  if (format == nullptr) format = &kFormats[0];
  options.format = format->format;
  options.until = until.value_or(format->default_until);
  if (options.format == Format::kScopes && options.until == Stage::kParse) {
    FailCall("--format scopes needs the validate stage");
  }
  return options;
}

std::string_view HelpText() { return kHelp; }

}  // namespace aragonite::tool
