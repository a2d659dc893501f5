package advice

import (
	"slices"
	"sort"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// A file is a source as the rules see it. They name a token by its index.
type file struct {
	script     *Script
	path, text string
	// tokens has no comments, and ends with an empty token.
	tokens []tokens.Token
	// comments holds the first comment after a token.
	comments map[int]tokens.Token
	// partners has the other half of each bracket, and parents the bracket that is open at each token.
	partners, parents []int

	declarations map[string][]*declaration
	// meanings has the declaration that each name refers to.
	meanings map[int]*declaration
	systems  []*system
}

// none stands for a token that is not there.
const none = -1

// A span is the tokens from one up to, but without, another.
type span struct{ from, to int }

func (s span) has(at int) bool { return s.from <= at && at < s.to }
func (s span) length() int     { return s.to - s.from }

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func newFile(script *Script, path, text string) *file {
	f := &file{script: script, path: path, text: text, comments: map[int]tokens.Token{}}
	for _, token := range tokens.Split(text) {
		if token.Kind != tokens.Comment {
			f.tokens = append(f.tokens, token)
		} else if _, has := f.comments[len(f.tokens)-1]; !has {
			f.comments[len(f.tokens)-1] = token
		}
	}
	f.tokens = append(f.tokens, tokens.Token{Kind: tokens.Sign, Offset: len(text), Line: strings.Count(text, "\n") + 1})
	f.pairBrackets()
	f.findDeclarations()
	f.findSystems()
	return f
}

// pairBrackets gives no partner to a closing bracket of the wrong sort.
func (f *file) pairBrackets() {
	open := none
	for at, token := range f.tokens {
		f.partners, f.parents = append(f.partners, none), append(f.parents, open)
		switch {
		case closers[token.Text] != "":
			open = at
		case open != none && token.Text == closers[f.word(open)]:
			f.partners[open], f.partners[at] = at, open
			open = f.parents[open]
		}
	}
}

// token returns an empty one for an index outside the file.
func (f *file) token(at int) tokens.Token {
	if at < 0 || at >= len(f.tokens) {
		return tokens.Token{Kind: tokens.Sign}
	}
	return f.tokens[at]
}

func (f *file) word(at int) string { return f.token(at).Text }

func (f *file) is(at int, words ...string) bool { return slices.Contains(words, f.word(at)) }

func (f *file) isName(at int) bool { return f.token(at).Kind == tokens.Name }

// isMember reports whether a name follows a dot.
func (f *file) isMember(at int) bool { return f.is(at-1, ".", "?.") }

// touches reports whether there is no space between a token and the next.
func (f *file) touches(at int) bool { return f.token(at).End() == f.token(at+1).Offset }

func (f *file) beginsLine(at int) bool { return f.token(at-1).Line != f.token(at).Line }

func (f *file) lineStart(at int) int {
	return sort.Search(at, func(i int) bool { return f.tokens[i].Line >= f.tokens[at].Line })
}

// indent returns the white space that a token's line begins with.
func (f *file) indent(at int) string {
	before := f.text[:f.token(f.lineStart(at)).Offset]
	return before[len(strings.TrimRight(before, " \t")):]
}

// after returns the token after one, or after all that its bracket holds.
func (f *file) after(at int) int {
	if at < len(f.tokens) {
		return max(at, f.partners[at]) + 1
	}
	return at + 1
}

// inside returns what a bracket holds.
func (f *file) inside(open int) span { return span{open + 1, max(open+1, f.after(open)-1)} }

// items splits what a bracket holds at its commas. An item is empty where a list has a hole.
func (f *file) items(open int) (items []span) {
	inside, typeDepth := f.inside(open), 0
	from := inside.from
	for at := from; at < inside.to; at = f.after(at) {
		switch {
		case f.is(at, "<") && f.touches(at-1) && isCapital(f.word(at-1)): // as in Map<string, number>
			typeDepth++
		case f.is(at, ">", ">>", ">>>"):
			typeDepth = max(0, typeDepth-len(f.word(at)))
		case f.is(at, ",") && typeDepth == 0:
			items, from = append(items, span{from, at}), at+1
		}
	}
	if from < inside.to {
		items = append(items, span{from, inside.to})
	}
	return items
}

// callAround returns the name of the function among whose arguments a token stands, or "".
func (f *file) callAround(at int) string {
	if open := f.parents[at]; f.is(open, "(") && f.isName(open-1) {
		return f.word(open - 1)
	}
	return ""
}

// spell returns tokens as they are written, on one line, and cut short if they are many.
func (f *file) spell(s span) string {
	const maxLength = 60
	if s.length() <= 0 {
		return ""
	}
	written := f.text[f.token(s.from).Offset:f.token(s.to-1).End()]
	return english.Shorten(strings.Join(strings.Fields(written), " "), maxLength)
}

// pathEnd returns the token after a path such as a.b.c. For anything else it returns from.
func (f *file) pathEnd(from int) int {
	if !f.isName(from) {
		return from
	}
	end := from + 1
	for f.is(end, ".") && f.isName(end+1) {
		end += 2
	}
	return end
}

// operandStart returns the first token of an operand such as a.b(c)[d], from its last.
func (f *file) operandStart(last int) int {
	for at := last; ; {
		switch {
		case f.is(at, ")", "]") && f.partners[at] != none:
			at = f.partners[at]
			if !f.isName(at-1) && !f.is(at-1, ")", "]") || f.beginsLine(at) {
				return at
			}
			at--
		case f.isMember(at):
			at -= 2
		default:
			return at
		}
	}
}

func (f *file) source(at int) trace.Source { return f.sourceOf(f.token(at)) }

func (f *file) sourceOf(token tokens.Token) trace.Source {
	return trace.SourceAfter(f.path, []byte(f.text[:token.Offset]))
}

// tokenAt returns the token that a place is in, or else the one before it.
func (f *file) tokenAt(place trace.Source) int {
	offset := 0
	for range place.Line - 1 {
		offset += strings.IndexByte(f.text[offset:], '\n') + 1
	}
	column := 0
	for i := range f.text[offset:] {
		if column++; column == place.Column {
			return max(0, sort.Search(len(f.tokens), func(at int) bool { return f.tokens[at].Offset > offset+i })-1)
		}
	}
	return len(f.tokens) - 1
}

func isCapital(word string) bool { return word != "" && 'A' <= word[0] && word[0] <= 'Z' }

// variableFor returns the usual name for the value of a definition: transform for Transform.
func variableFor(definition string) string {
	if !isCapital(definition) {
		return definition
	}
	return strings.ToLower(definition[:1]) + definition[1:]
}

func unquoted(text string) string { return strings.Trim(text, `'"`) }
