package advice

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// The rules in this file know the forms of Python, Java and C# that take more than a pattern.

func tripleQuotes(s site) *Slip {
	if s.is(s.at, `""`, `''`) && s.touches(s.at) && s.token(s.at+1).Kind == tokens.Text {
		return s.slip(s.at, "TypeScript has no triple quotes. Begin each line of a comment with //, or put a long text between backticks")
	}
	return nil
}

// lookAlikes are the signs from word processors and input methods that Unicode does not map to plain ones.
var lookAlikes = strings.NewReplacer(
	"‘", "'", "’", "'", "´", "'", "“", `"`, "”", `"`, "„", `"`, "「", "'", "」", "'", "。", ".", "、", ",", "【", "[", "】", "]",
	"–", "-", "—", "-", "−", "-", "×", "*", "÷", "/", "≤", "<=", "≥", ">=", "≠", "!==", "→", "=>", "⇒", "=>",
)

func foreignCharacter(s site) *Slip {
	token := s.token(s.at)
	switch plain := norm.NFKC.String(lookAlikes.Replace(token.Text)); {
	case token.Text == "…":
		return s.slip(s.at, `"…" in an example stands for your own code. Write that in its place`)
	case token.Kind == tokens.Unknown && plain != token.Text:
		return s.slip(s.at, "the sign %s is not the plain %s that TypeScript needs. Type it again, with your keyboard set to English", token.Text, plain)
	case token.Kind == tokens.Unknown:
		return s.slip(s.at, "TypeScript does not know the character %q. Delete it, or put it in quotes if it is text", token.Text)
	}
	return nil
}

// foreignLoop knows `for a, b in rows:`, `for (Cargo cargo : crates)` and `foreach (var cargo in crates)`.
func foreignLoop(s site) *Slip {
	if !s.is(s.at, "for", "foreach") || !s.beginsStatement(s.at) {
		return nil
	}
	first := s.at + 1
	if s.is(first, "(") && !s.is(s.after(first), "in", "of") {
		first++
	}
	link := first
	for !s.is(link, "in", "of", ":", ";", ")", "") && !s.beginsLine(link) {
		link = s.after(link)
	}
	isSound := s.matches(s.at, "for ( const|let|var") && !s.is(first+1, "(") && s.after(first+1) == link && !s.is(link, ":")
	if isSound || !s.is(link, "in", "of", ":") {
		return nil
	}
	if query := s.queryAt(link + 1); query != nil {
		return s.slip(s.at, "TypeScript writes this loop as %s { … }", s.loopOver(query))
	}
	item := s.word(link - 1)
	if !s.isName(link-1) || s.is(link-2, ",") {
		item = "[a, b]"
	}
	return s.slip(s.at, "TypeScript writes this loop as for (const %s of %s) { … }", item, cmp.Or(s.spell(span{link + 1, s.pathEnd(link + 1)}), "list"))
}

// conditionalExpression knows `a if test else b`.
func conditionalExpression(s site) *Slip {
	if s.beginsLine(s.at) || !s.token(s.at-1).EndsValue() || s.is(s.at-1, "}") {
		return nil
	}
	return form(`if … else`, `TypeScript writes "a if $2 else b" as $2 ? a : b`)(s)
}

var pythonOperators = strings.NewReplacer(" and ", " && ", " or ", " || ", " not ", " !")

func bareCondition(s site) *Slip {
	if !s.is(s.at, "if", "while") || s.is(s.at+1, "(") {
		return nil
	}
	end := s.at + 1
	for !s.is(end, ":", "{", ";", "") && !s.beginsLine(end) {
		end = s.after(end)
	}
	condition := strings.TrimSpace(pythonOperators.Replace(" " + s.spell(span{s.at + 1, end})))
	return s.slip(s.at, "TypeScript puts a condition in round brackets, and a block in braces. Write %s (%s) { … }", s.word(s.at), condition)
}

// typedParameter knows `(Commands commands) =>`.
func typedParameter(s site) *Slip {
	open := s.parents[s.at]
	if !s.matches(s.at-1, "(|, NAME NAME ,|)") || !s.is(open, "(") || !s.is(s.after(open), "=>", "-", "{") {
		return nil
	}
	return s.slip(s.at, "TypeScript puts no type before a name. Write just %s", s.word(s.at+1))
}

var suffixed = regexp.MustCompile(`^([\d.]+)([a-zA-Z_]\w*)$`)

// numberSuffix knows `0.5f` and `2x`.
func numberSuffix(s site) *Slip {
	parts := suffixed.FindStringSubmatch(s.word(s.at))
	switch {
	case parts == nil || s.at != s.blamed:
		return nil
	case slices.Contains([]string{"f", "d", "l", "m"}, strings.ToLower(parts[2])):
		return s.slip(s.at, "TypeScript has one type of number, with no letter after it. Write %s", parts[1])
	}
	return s.slip(s.at, "a name cannot come directly after a number. To multiply, write %s * %s", parts[1], parts[2])
}

// tuple knows `position: (-60, -20)`, which TypeScript takes for its last number.
func tuple(s site) *Slip {
	if !s.matches(s.at, ": (…)") || len(s.items(s.at+1)) < 2 || len(s.items(s.at+1)) > 3 {
		return nil
	}
	var fields []string
	for i, item := range s.items(s.at + 1) {
		fields = append(fields, "xyz"[i:i+1]+": "+s.spell(item))
	}
	if s.is(s.at-1, "color") {
		return s.slip(s.at+1, "TypeScript has no tuples. Write color%s, with each part from 0 to 1", s.spell(span{s.at + 1, s.after(s.at + 1)}))
	}
	return s.slip(s.at+1, "TypeScript has no tuples. Write { %s }", strings.Join(fields, ", "))
}
