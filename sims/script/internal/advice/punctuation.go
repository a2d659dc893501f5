package advice

import (
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// The rules in this file find the bracket, comma or semicolon that keeps a script from compiling.

// semicolonInChain looks at the line before, where the error's line begins with a dot.
func semicolonInChain(s site) *Slip {
	if s.at == s.blamed && s.matches(s.at-1, "; . NAME") {
		return s.slip(s.at-1, "this semicolon ends the statement, so the .%s after it has nothing to work on. Delete the semicolon", s.word(s.at+1))
	}
	return nil
}

// isObject reports whether a brace begins an object with fields.
func (f *file) isObject(open int) bool {
	return f.is(open, "{") && f.is(open-1, "(", ",", ":", "=", "[", "return")
}

func wrongSignInObject(s site) *Slip {
	if !s.isObject(s.parents[s.at]) {
		return nil
	}
	switch {
	case s.matches(s.at-2, "{|, NAME ="):
		return s.slip(s.at, "a field of an object gets its value with a colon. Write %s: %s", s.word(s.at-1), s.spell(span{s.at + 1, s.expressionEnd(s.at + 1)}))
	case s.at == s.blamed && s.is(s.at, ";") && s.partners[s.parents[s.at]] != none && s.matches(s.at+1, "NAME :"):
		return s.slip(s.at, "the fields of an object have commas between them. Write a comma in place of this semicolon")
	case s.at == s.blamed && s.matches(s.at, "; }"):
		return s.slip(s.at, "an object has no semicolon inside it. Delete this one")
	case s.at == s.blamed && s.matches(s.at-2, "{|, NAME .") && s.is(s.pathEnd(s.at-1), ":"):
		return s.slip(s.at-1, "a field's name has no dots. Put one object inside the other, as in { %s: { %s: … } }", s.word(s.at-1), s.word(s.at+1))
	case s.at == s.blamed && s.matches(s.at-2, "{ NUMBER ,|}"), s.at == s.blamed && s.matches(s.at-1, "{ -"):
		return s.slip(s.parents[s.at], "each value of an object needs its name, as in { x: 10, y: 20 }")
	}
	return nil
}

// namedArgument knows `insert(Swims, speed: 40)` and `insert(Swims, speed=40)`.
func namedArgument(s site) *Slip {
	if s.callAround(s.at) == "" || !s.matches(s.at-1, "(|, NAME :|=") || s.is(s.after(s.parents[s.at]), "{") {
		return nil
	}
	value := s.spell(span{s.at + 2, s.expressionEnd(s.at + 2)})
	return s.slip(s.at, "TypeScript has no named arguments. Pass an object: { %s: %s }", s.word(s.at), value)
}

func missingComma(s site) *Slip {
	open, token := s.parents[s.at], s.token(s.at)
	isList := s.isObject(open) || s.is(open, "[") || s.callAround(s.at) != "" || s.is(open-1, "import")
	beginsValue := token.Kind == tokens.Name || token.Kind == tokens.Number || token.Kind == tokens.Text || token.Text == "{"
	if s.at != s.blamed || !isList || !beginsValue || !s.token(s.at-1).EndsValue() {
		return nil
	}
	if s.isObject(open) && s.matches(s.at-2, "{|, NAME") && !s.is(s.at+1, ":") {
		return s.slip(s.at, "a colon is missing. Write %s: %s", s.word(s.at-1), token.Text)
	}
	return s.slip(s.at, "a comma is missing before %s", token.Text)
}

// unbalancedBracket names the bracket that is missing, or too many. The compiler notices that
// only later, so the indents are the better guide.
func unbalancedBracket(s site) *Slip {
	if s.at != s.blamed {
		return nil
	}
	if found := s.blockLeftOpen(); found != nil {
		return found
	}
	word, open := s.word(s.at), s.parents[s.at]
	closer, isCloser := closers[s.word(open)], s.is(s.at, ")", "]", "}")
	switch opened, closed := s.count(word); {
	case isCloser && closed > opened:
		return s.bracketTooMany()
	case open == none:
		return nil
	case isCloser && word != closer, word == "":
	case s.isBlock(open) || !s.isShortOf(closer):
		return nil
	case word == ";", s.beginsLine(s.at):
	default:
		return nil
	}
	at := s.at
	if s.beginsLine(at) || word == "" {
		return s.slip(at-1, "the %s %s is never closed. Write one more %s just after the ^, or wherever it should end", s.word(open), s.placeOf(open, at-1), closer)
	}
	return s.slip(at, "the %s %s is never closed. Write one more %s just before the ^, or wherever it should end", s.word(open), s.placeOf(open, at), closer)
}

// blockLeftOpen finds a block that ends, by the indents, before its closing brace has come.
func (s site) blockLeftOpen() *Slip {
	if !s.isShortOf("}") {
		return nil
	}
	for at := range s.blamed + 1 {
		open := s.parents[at]
		if !s.beginsLine(at) || !s.isBlock(open) || !s.beginsLine(open+1) || s.indent(open+1) <= s.indent(open) {
			continue
		}
		if s.indent(at) < s.indent(open) || s.indent(at) == s.indent(open) && !s.is(at, "}") {
			return s.slip(open, "this { is never closed. Write } after line %d", s.token(at-1).Line)
		}
	}
	return nil
}

// bracketTooMany prefers a brace that closes a block whose first line is indented less.
func (s site) bracketTooMany() *Slip {
	for at := range s.blamed {
		if open := s.partners[at]; s.is(at, "}") && s.beginsLine(at) && open != none && s.indent(at) > s.indent(open) {
			return s.slip(at, "this } has no { of its own. Delete it, or write { at the end of the line that begins the block")
		}
	}
	return s.slip(s.blamed, "this %s closes nothing. Delete it, or write the bracket that it should close", s.word(s.blamed))
}

// count returns how often the file opens and closes the sort of bracket that closer closes.
func (f *file) count(closer string) (opened, closed int) {
	for _, token := range f.tokens {
		if token.Text == closer {
			closed++
		} else if closers[token.Text] == closer {
			opened++
		}
	}
	return opened, closed
}

func (f *file) isShortOf(closer string) bool {
	opened, closed := f.count(closer)
	return closed < opened
}

// placeOf tells a reader who is looking at one token where a bracket is.
func (f *file) placeOf(open, from int) string {
	words := "after " + f.word(open-1)
	if !f.isName(open - 1) {
		words = "before " + f.word(open+1)
	}
	if line := f.token(open).Line; line != f.token(from).Line {
		words += " on line " + strconv.Itoa(line)
	}
	return words
}
