// Package tokens serves the sandbox, and can change in any release.
// It splits TypeScript into its words and signs. It accepts any text, since the code that is
// being typed, or that has a mistake in it, is the code that most needs colours and advice.
package tokens

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a sort of token.
type Kind uint8

// The kinds of token.
const (
	// Unknown is a character that TypeScript has no use for.
	Unknown Kind = iota
	Name
	Keyword
	Number
	// Text is a text in quotes, a regular expression, or a piece of a template up to its next ${.
	Text
	Comment
	Sign
)

// A Token is a word or a sign of the code.
type Token struct {
	Kind Kind
	Text string
	// Offset counts bytes from 0, and Line from 1.
	Offset, Line int
}

// End returns the offset just after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// EndsValue reports whether an expression can end with the token.
func (t Token) EndsValue() bool {
	switch t.Kind {
	case Name, Number:
		return true
	case Text:
		return !strings.HasSuffix(t.Text, "${")
	default:
		return slices.Contains([]string{")", "]", "}", "++", "--", "this", "true", "false", "null", "undefined"}, t.Text)
	}
}

var keywords = strings.Fields(`as async await break case catch class const continue default delete do else enum export extends
	false finally for function if implements import in instanceof interface let new null of return super switch this throw
	true try typeof undefined var void while yield`)

// longSigns has the longer of two signs first.
var longSigns = strings.Fields(`>>>= ... === !== **= <<= >>= >>> &&= ||= ??= => == != <= >= && || ?? ?. ++ -- += -= *= /= %= &= |= ^= << >> **`)

// Split returns the tokens of some code. Only white space lies between them.
func Split(code string) []Token {
	var s splitter
	line := 1
	for offset := 0; offset < len(code); {
		char, size := utf8.DecodeRuneInString(code[offset:])
		if !unicode.IsSpace(char) && char != '\ufeff' {
			var kind Kind
			kind, size = s.next(code[offset:])
			s.add(Token{kind, code[offset : offset+size], offset, line})
		}
		line += strings.Count(code[offset:offset+size], "\n")
		offset += size
	}
	return s.tokens
}

// Code returns the tokens of [Split] that are no comments.
func Code(code string) []Token {
	return slices.DeleteFunc(Split(code), func(token Token) bool { return token.Kind == Comment })
}

type splitter struct {
	tokens []Token
	// previous is the latest token that is no comment.
	previous Token
	// braces has an entry for each open brace, which is true for the ${ of a template.
	braces []bool
}

func (s *splitter) add(token Token) {
	if token.Kind == Keyword && (s.previous.Text == "." || s.previous.Text == "?.") {
		token.Kind = Name // as in set.delete
	}
	s.tokens = append(s.tokens, token)
	if token.Kind != Comment {
		s.previous = token
	}
}

// next returns the kind and the length of the token that rest begins with.
func (s *splitter) next(rest string) (Kind, int) {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "//"):
		return Comment, lineLength(rest)
	case strings.HasPrefix(rest, "/*"):
		_, after, _ := strings.Cut(rest[2:], "*/")
		return Comment, len(rest) - len(after)
	case first == '\'' || first == '"':
		return Text, quotedLength(rest)
	case first == '`' || first == '}' && s.closeBrace():
		return Text, s.templateLength(rest)
	case first == '/' && s.expectsValue():
		return Text, regexpLength(rest)
	case isDigit(rest) || first == '.' && isDigit(rest[1:]):
		return Number, numberLength(rest)
	case IsNameChar(first):
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, IsNameChar))]
		if slices.Contains(keywords, word) {
			return Keyword, len(word)
		}
		return Name, len(word)
	case !strings.ContainsRune("(){}[]<>.,;:?!~+-*/%&|^=@#", first):
		return Unknown, size
	case first == '{':
		s.braces = append(s.braces, false)
	}
	if i := slices.IndexFunc(longSigns, func(sign string) bool { return strings.HasPrefix(rest, sign) }); i >= 0 {
		return Sign, len(longSigns[i])
	}
	return Sign, 1
}

// expectsValue tells a regular expression from a division. In `a! / 2` the ! says that a is not null.
func (s *splitter) expectsValue() bool {
	if n := len(s.tokens); n > 1 && s.previous.Text == "!" && s.tokens[n-2].End() == s.previous.Offset {
		return !s.tokens[n-2].EndsValue()
	}
	return !s.previous.EndsValue()
}

// IsNameChar reports whether a name can have a character in it.
func IsNameChar(char rune) bool {
	return char == '_' || char == '$' || unicode.IsLetter(char) || unicode.IsDigit(char) || unicode.IsMark(char)
}

// closeBrace reports whether a template goes on after the brace that it closes.
func (s *splitter) closeBrace() bool {
	if len(s.braces) == 0 {
		return false
	}
	wasTemplate := s.braces[len(s.braces)-1]
	s.braces = s.braces[:len(s.braces)-1]
	return wasTemplate
}

func (s *splitter) templateLength(rest string) int {
	for i := 1; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case rest[i] == '`':
			return i + 1
		case strings.HasPrefix(rest[i:], "${"):
			s.braces = append(s.braces, true)
			return i + 2
		}
	}
	return len(rest)
}

func lineLength(rest string) int {
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		return end
	}
	return len(rest)
}

// quotedLength ends a text that lacks its second quote with its line.
func quotedLength(rest string) int {
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			return i + 1
		case '\r', '\n':
			return i
		}
	}
	return len(rest)
}

func regexpLength(rest string) int {
	inClass := false
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = rest[i] == '['
		case '\r', '\n':
			return i
		case '/':
			if !inClass {
				return len(rest) - len(strings.TrimLeftFunc(rest[i+1:], IsNameChar))
			}
		}
	}
	return len(rest)
}

func isDigit(rest string) bool { return rest != "" && '0' <= rest[0] && rest[0] <= '9' }

// numberLength takes in any letters after the digits, such as the f of 0.5f.
func numberLength(rest string) int {
	for i, char := range rest {
		isExponentSign := i > 0 && (char == '+' || char == '-') && (rest[i-1] == 'e' || rest[i-1] == 'E') && !strings.HasPrefix(rest, "0x")
		if !IsNameChar(char) && char != '.' && !isExponentSign {
			return i
		}
	}
	return len(rest)
}

// OpenBrackets returns those that are still open at the end of some code, the outermost first.
func OpenBrackets(code string) (open []Token) {
	for _, token := range Split(code) {
		switch token.Text {
		case "(", "[", "{":
			open = append(open, token)
		case ")", "]", "}":
			open = open[:max(0, len(open)-1)]
		}
	}
	return open
}
