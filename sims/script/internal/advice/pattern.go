package advice

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// A rule looks at one token. It returns nil unless a slip of its kind begins there.
type rule func(site) *Slip

// A site is the token that a rule is asked about.
type site struct {
	*file
	at int
	// message is that of the error to explain, if there is one, and blamed the token that it points to.
	message string
	blamed  int
}

func (f *file) slip(at int, format string, args ...any) *Slip {
	return &Slip{f.source(at), fmt.Sprintf(format, args...)}
}

// form is the rule for a pattern of tokens. In its advice, $1, $2 and so on stand for
// what the first, second and later parts of the pattern have matched.
//
//	while          that very token
//	NAME|(         one of those
//	NAME, NUMBER   any name or number; TEXT is any text in quotes
//	PATH           a name, or several with dots between them
//	(…), […], {…}  brackets with all that they hold
//	…              at least one token of the line, and as few as will do
//	START, END     the start of a statement, and the end of a line; they take no token
//	^NAME          the part to mark, if it is not the first
func form(pattern, advice string) rule {
	parts := strings.Fields(pattern)
	return func(s site) *Slip {
		matched, ok := s.matchParts(s.at, parts)
		if !ok {
			return nil
		}
		marked := s.at
		for i, part := range parts {
			if len(part) > 1 && part[0] == '^' {
				marked = matched[i].from
			}
		}
		return &Slip{s.source(marked), placeholder.ReplaceAllStringFunc(advice, func(found string) string {
			number, _ := strconv.Atoi(found[1:])
			return s.spell(matched[number-1])
		})}
	}
}

var placeholder = regexp.MustCompile(`\$\d+`)

// compileLater keeps the rules from slowing the start of every command.
func compileLater(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// when limits a rule to the errors whose message fits a regular expression.
func when(message string, r rule) rule {
	fits := compileLater(message)
	return func(s site) *Slip {
		if found := r(s); found != nil && fits().MatchString(s.message) {
			return found
		}
		return nil
	}
}

// reword is the rule for an error that only needs plainer words. In those, $1 and so on
// stand for the groups of the regular expression.
func reword(message, words string) rule {
	fits := compileLater(message)
	return func(s site) *Slip {
		if groups := fits().FindStringSubmatchIndex(s.message); groups != nil {
			return &Slip{s.source(s.blamed), string(fits().ExpandString(nil, words, s.message, groups))}
		}
		return nil
	}
}

// matches reports whether a pattern, as [form] takes it, begins at a token.
func (f *file) matches(at int, pattern string) bool {
	for part := range strings.FieldsSeq(pattern) {
		if at = f.matchPart(at, part); at == none {
			return false
		}
	}
	return true
}

func (f *file) matchParts(at int, parts []string) (matched []span, ok bool) {
	if len(parts) == 0 {
		return nil, true
	}
	for end := f.matchPart(at, parts[0]); end != none; end = f.after(end) {
		if rest, ok := f.matchParts(end, parts[1:]); ok {
			return append([]span{{at, end}}, rest...), true
		}
		if parts[0] != "…" || f.beginsLine(end) || f.is(end, "", ";", ")", "]", "}") {
			break
		}
	}
	return nil, false
}

// matchPart returns the token after what one part of a pattern has matched, or none.
func (f *file) matchPart(at int, part string) int {
	if at < 0 || at >= len(f.tokens) {
		return none
	}
	end, fits := at+1, false
	if len(part) > 1 {
		part = strings.TrimPrefix(part, "^")
	}
	switch token := f.tokens[at]; part {
	case "NAME":
		fits = token.Kind == tokens.Name
	case "NUMBER":
		fits = token.Kind == tokens.Number
	case "TEXT":
		fits = token.Kind == tokens.Text
	case "PATH":
		end, fits = f.pathEnd(at), token.Kind == tokens.Name && !f.isMember(at)
	case "(…)", "[…]", "{…}":
		end, fits = f.after(at), token.Text == part[:1] && f.partners[at] != none
	case "…":
		end, fits = f.after(at), !f.is(at, "", ";", ")", "]", "}")
	case "START":
		end, fits = at, f.beginsStatement(at)
	case "END":
		end, fits = at, f.beginsLine(at) || token.Text == ""
	default:
		fits = token.Text == part
		if first, others, isChoice := strings.Cut(part, "|"); isChoice && first != "" {
			return max(f.matchPart(at, first), f.matchPart(at, others))
		}
	}
	if !fits {
		return none
	}
	return end
}
