#include "parser/parser.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "aragonite/ast/walk.h"
#include "ast/sql_printer.h"
#include "parser/parse.h"

namespace aragonite {
namespace {

std::string Repeat(std::string_view text, size_t count) {
  std::string out;
  while (count-- > 0) out += text;
  return out;
}

// Random sentences of a small grammar. A letter after `$` stands for one of its alternatives; the
// first has no recursion.
std::string Generate(std::mt19937& random, std::string_view pattern, int depth) {
  static const std::pair<char, std::vector<std::string_view>> kGrammar[] = {
      {'n',
       {"a", "b", "t . c", "`a b`", "year", "limit", "all", "end", "left", "interval", "case"}},
      {'o',
       {"+", "-", "*", "/", "%", "DIV", "||", "&", "|", "^", "<<", ">>", ">>>", "=", "<=>", "<"}},
      {'t',
       {"INT", "DECIMAL ( 5 , 2 )", "ARRAY < $t >", "MAP < $t , $t >", "INTERVAL DAY TO HOUR",
        "STRUCT < f : $t NOT NULL COMMENT 'c' , g $t >", "TIMESTAMP WITHOUT TIME ZONE"}},
      {'v',
       {"$n",
        "1",
        "- 2.5",
        "'it\\'s\\n\\%'",
        "NULL",
        "X'ff'",
        "DATE '2024-01-31'",
        "( $e )",
        "( $e )",
        "$v $o $v",
        "$v $o $v",
        "- $v",
        "~ $v",
        "$v [ $v ]",
        "( $e ) . f",
        "$v :: INT",
        "( $q )",
        "( $e AS x , $e )",
        "f ( DISTINCT $e , $e )",
        "TRY_CAST ( $e AS $t )",
        "INTERVAL 1 DAY - '2' HOURS",
        "CASE $v WHEN $e THEN $e ELSE $e END",
        "EXTRACT ( DAY FROM $v )",
        "TRIM ( LEADING $v FROM $v )",
        "substr ( $e , $v )",
        "count ( * ) FILTER ( WHERE $e ) OVER ( PARTITION BY $e ROWS $v PRECEDING )"}},
      {'e',
       {"$v", "$v", "$e AND $e", "$e OR $e", "NOT $e", "$v IS NOT NULL", "$v IN ( $e , $e )",
        "$v NOT IN ( $q )", "$v BETWEEN $v AND $v", "$v IS DISTINCT FROM $v", "EXISTS ( $q )",
        "$v NOT LIKE $v ESCAPE '/'"}},
      {'p',
       {"t", "u AS v ( a )", "( $q ) w", "( $j )", "( $j ) x", "LATERAL ( $q )", "VALUES $e y"}},
      {'j', {"$p", "$j JOIN $p ON $e", "$j LEFT OUTER JOIN $p USING ( a )", "$j NATURAL JOIN $p"}},
      {'s',
       {"SELECT $e", "SELECT DISTINCT $e AS x , t . * FROM $j , $j WHERE $e", "TABLE t", "( $q )",
        "$s UNION ALL $s", "$s UNION $s", "$s INTERSECT $s", "$s MINUS $s",
        "SELECT * FROM $j GROUP BY $e , ROLLUP ( $e , ( $e , $e ) , ( ) ) HAVING $e"}},
      {'q', {"$s", "$s ORDER BY $e DESC NULLS LAST LIMIT 1", "WITH c ( a ) AS ( $q ) $s OFFSET 1"}},
  };
  std::string out;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      out += pattern[i];
      continue;
    }
    const char symbol = pattern[++i];
    for (const auto& [name, options] : kGrammar) {
      if (name != symbol) continue;
      out += Generate(random, options[depth <= 0 ? 0 : random() % options.size()], depth - 1);
    }
  }
  return out;
}

class ParserTest : public testing::Test {
 protected:
  ParseResult Run(std::string_view sql, ParseMode mode = ParseMode::kFastThenFull) {
    return Parse(builder_, sql, {dialect_, limits_, goal_, mode});
  }

  // The statement printed on one line, or "CLASS at offset: message".
  std::string Outcome(std::string_view sql) {
    try {
      return DisplaySql(*Run(sql).root);
    } catch (const Failure& failure) {
      const Diagnostic& error = failure.diagnostic;
      return Concat(error.error_class, " at ", error.span.begin, ": ", error.message);
    }
  }

  // Returns whether `sql` is valid.
  bool CheckModesAndRoundTrip(const std::string& sql) {
    SCOPED_TRACE(sql);
    const SqlNode* fast = Run(sql, ParseMode::kFastOnly).root;
    const SqlNode* full = nullptr;
    try {
      full = Run(sql, ParseMode::kFullOnly).root;
    } catch (const Failure& failure) {
      EXPECT_EQ(fast, nullptr);
      EXPECT_LE(failure.diagnostic.span.end, sql.size());
      return false;
    }
    EXPECT_TRUE(fast == nullptr || StructurallyEqual(*fast, *full));
    const std::string printed = FormatSql(*full, dialect_);
    const SqlNode* again = nullptr;
    EXPECT_NO_THROW(again = Run(printed).root) << printed;
    EXPECT_TRUE(again != nullptr && StructurallyEqual(*full, *again)) << printed;
    return true;
  }

  Arena arena_;
  SqlBuilder builder_{arena_};
  Dialect dialect_ = Dialect::Of(DialectId::kSpark);
  Limits limits_;
  ParseGoal goal_ = ParseGoal::kStatement;
};

TEST_F(ParserTest, RandomQueriesAgreeInBothModesAndSurvivePrinting) {
  constexpr int kRounds = 1500;
  std::mt19937 random(3);
  int valid = 0;
  for (int round = 0; round < kRounds; ++round) {
    valid += CheckModesAndRoundTrip(Generate(random, "$q", 3 + round % 5)) ? 1 : 0;
  }
  // The rest use a keyword as a name where it cannot be one.
  EXPECT_GT(valid, kRounds * 9 / 10);
}

TEST_F(ParserTest, SoDoQueriesThatLostAStretch) {
  std::mt19937 random(4);
  for (int round = 0; round < 2000; ++round) {
    dialect_ = Dialect::Of(static_cast<DialectId>(round % 8 < 4 ? 0 : round % 4));
    std::string sql = Generate(random, "$q", 5);
    const size_t at = random() % sql.size();
    CheckModesAndRoundTrip(sql.erase(at, random() % 8));
  }
}

TEST_F(ParserTest, OnlyAKeywordThatLookaheadMisreadsNeedsTheFullMode) {
  EXPECT_FALSE(
      Run("SELECT year, a AS from, b limit, count(*) value FROM order WHERE end").used_full_mode);
  EXPECT_TRUE(Run("SELECT a like, case FROM t").used_full_mode);
  EXPECT_EQ(Outcome("SELECT a like, case FROM t"), "SELECT a AS like, case FROM t");
  EXPECT_EQ(Outcome("SELECT cast(a, b)"), "SELECT cast(a, b)");
}

TEST_F(ParserTest, ReservedKeywordsFollowThePolicy) {
  EXPECT_EQ(Outcome("SELECT user FROM table"), "SELECT user FROM table");
  dialect_.keywords = kSparkAnsiKeywords;
  EXPECT_EQ(Outcome("SELECT left(user, 1) FROM t anti"), "SELECT left(user, 1) FROM t AS anti");
  EXPECT_EQ(Outcome("SELECT 1 AS table"),
            "PARSE_SYNTAX_ERROR at 12: expected an alias but found `table`");
}

TEST_F(ParserTest, ABinaryExpressionStartsAtItsLeftOperandsParenthesis) {
  goal_ = ParseGoal::kExpression;
  const auto& product = Run(" (a + b) * (c) ").root->As<SqlBinary>();
  EXPECT_EQ(product.span(), (SourceSpan{1, 14}));
  EXPECT_EQ(product.left().span(), (SourceSpan{2, 7}));
  EXPECT_EQ(product.right().span(), (SourceSpan{12, 13}));
}

TEST_F(ParserTest, OtherGoals) {
  goal_ = ParseGoal::kDataType;
  EXPECT_EQ(Outcome("map<long,array<dec(3)>>"), "MAP<BIGINT, ARRAY<DECIMAL(3)>>");
  goal_ = ParseGoal::kTableName;
  EXPECT_EQ(Outcome("c . `d.e` . select"), "c.`d.e`.select");
  EXPECT_EQ(Outcome("t;"), "PARSE_SYNTAX_ERROR at 1: expected the end of the input but found `;`");
}

TEST_F(ParserTest, StringsAreUnescaped) {
  goal_ = ParseGoal::kExpression;
  const auto value = [&](std::string_view sql) { return Run(sql).root->As<SqlLiteral>().text(); };
  EXPECT_EQ(value(R"('it''s' "a""b" r'\n')"), R"(it'sa"b\n)");
  EXPECT_EQ(value(R"('\101\u0042\q\%\_\200\t')"), "ABq\\%\\_200\t");
  EXPECT_EQ(value(R"('\uD83D\uDE00\U0001F600\uD83D\u12')"), "😀😀?u12");
}

TEST_F(ParserTest, AHintSaysWhatWasMeant) {
  const auto hint = [&](std::string_view sql) -> std::string {
    try {
      Run(sql);
    } catch (const Failure& failure) {
      return failure.diagnostic.hint;
    }
    return "no error";
  };
  EXPECT_EQ(hint("EXPLIAN SELECT 1"), "did you mean `EXPLAIN`?");
  EXPECT_EQ(hint("SELECT a FROM t WEHRE a > 1"), "for `WEHRE`, did you mean `WHERE`?");
  EXPECT_EQ(hint("SELECT a FROM t u v"), "");
  EXPECT_EQ(hint("SELECT f(a,) FROM t"), "remove the comma before `)`");
  dialect_ = Dialect::Of(DialectId::kFlink);
  EXPECT_EQ(hint("SELECT a AS year FROM t"),
            "`year` is reserved in the flink dialect; as a name it needs backquotes");
  EXPECT_EQ(hint("SELECT \"a\" FROM `t`"),
            "this is syntax of the spark or hive dialect, not of flink");
}

TEST_F(ParserTest, Limits) {
  const std::string past = ": the statement is past the limit ";
  limits_ = {.max_input_bytes = 40, .max_nesting = 2, .max_tree_height = 6};
  EXPECT_EQ(Outcome("SELECT ((1 + 2 + 3 + 4))"), "SELECT 1 + 2 + 3 + 4");
  EXPECT_EQ(Outcome("SELECT (((1)))"), "LIMIT_EXCEEDED at 9" + past + "max_nesting = 2");
  EXPECT_EQ(Outcome("SELECT 1+2+3+4+5"), "LIMIT_EXCEEDED at 0" + past + "max_tree_height = 6");
  EXPECT_EQ(Outcome(Repeat(" ", 41)), "LIMIT_EXCEEDED at 0" + past + "max_input_bytes = 40");
}

TEST_F(ParserTest, NestingCannotOverflowTheStack) {
  limits_.max_nesting = UINT32_MAX;
  for (const char* piece : {"NOT ", "~", "CASE WHEN ", "a IN (", "f(", "(SELECT "}) {
    EXPECT_TRUE(Outcome("SELECT " + Repeat(piece, 300'000) + "a").starts_with("LIMIT_EXCEEDED"));
  }
}

TEST_F(ParserTest, LongChainsStayFlat) {
  EXPECT_EQ(Run("SELECT a" + Repeat(" OR a", 20'000)).root->height(), 5);
  EXPECT_EQ(Run("TABLE t" + Repeat(" UNION ALL TABLE t", 20'000)).root->height(), 4);
}

TEST_F(ParserTest, AFaultInsideNestedAmbiguityTakesLinearWork) {
  constexpr size_t kDepth = 100;
  const std::string opening = "SELECT " + Repeat("substr(", kDepth);
  EXPECT_EQ(Outcome(opening + "1 +" + Repeat(", 1)", kDepth)),
            Concat("PARSE_SYNTAX_ERROR at ", opening.size() + 3,
                   ": expected an expression but found `,`"));
  EXPECT_LT(builder_.node_count(), 30 * kDepth);
}

}  // namespace
}  // namespace aragonite
