package bundle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// esbuild replaces Mood.Calm by its number, and drops the enum. So the names of
// members come from the text of the sources.

// An EnumField is a field whose default, or type, is written with an enum.
type EnumField struct {
	// Path leads to it from the value, and is empty for the value itself.
	Path []string
	// Members has the name of each number.
	Members map[float64]string
}

// enums has the members of each enum, by its name and then by its file.
type enums map[string]map[string]map[float64]string

func findEnums(files *folder.Copy) enums {
	found := enums{}
	for path, text := range files.Texts(func(path string) bool { return loaderOf(path) == api.LoaderTS }) {
		if !strings.Contains(text, "enum") {
			continue
		}
		code := tokens.Code(text)
		for i, keyword := range code {
			if body := inBraces(code, i+2); keyword.Text == "enum" && len(body) > 0 {
				name := code[i+1].Text
				if found[name] == nil {
					found[name] = map[string]map[float64]string{}
				}
				found[name][path] = membersOf(text[keyword.Offset:body[len(body)-1].End()] + "}")
			}
		}
	}
	return found
}

// compiledMember matches what esbuild makes of a member with a number: Mood["Calm"] = 0]
var compiledMember = regexp.MustCompile(`\["([^"]+)"\] = ([-+.\de]+)\]`)

// membersOf lets esbuild work out the numbers. Of two names for one number, the first counts.
func membersOf(declaration string) map[float64]string {
	members := map[float64]string{}
	compiled := api.Transform(declaration, api.TransformOptions{Loader: api.LoaderTS, Charset: api.CharsetUTF8})
	for _, match := range slices.Backward(compiledMember.FindAllStringSubmatch(string(compiled.Code), -1)) {
		if number, err := strconv.ParseFloat(match[2], 64); err == nil {
			members[number] = match[1]
		}
	}
	return members
}

// members returns the enum that a name means in a file: the file's own, or the only one.
func (e enums) members(name, file string) map[float64]string {
	declared := e[name]
	if own, ok := declared[file]; ok || len(declared) != 1 {
		return own
	}
	for _, only := range declared {
		return only
	}
	return nil
}

// inlinedMember matches the comment that esbuild leaves after the number of a member.
var inlinedMember = regexp.MustCompile(`^ /\* (\S+) \*/`)

// enumOf returns the members of the enum that the source names where the bundle has a number, or nil.
func (p *Program) enumOf(number ast.Expression) map[float64]string {
	if _, isNumber := number.(*ast.NumberLiteral); !isNumber {
		return nil
	}
	member := inlinedMember.FindStringSubmatch(p.text[int(number.Idx1())-p.file.Base():])
	if member == nil {
		return nil
	}
	at := p.sourceAt(number.Idx0())
	before, _, found := strings.Cut(p.lettersAt(at), "."+member[1])
	if !found {
		return nil
	}
	return p.enums.members(before[len(strings.TrimRightFunc(before, tokens.IsNameChar)):], at.File)
}

// EnumFields returns the fields that are written with an enum in the call that starts at a
// place, as mood is in defineComponent('Face', { mood: Mood.Calm }).
func (p *Program) EnumFields(call trace.Source) (fields []EnumField) {
	if len(p.enums) == 0 {
		return nil
	}
	var keys []string // for each open brace, its latest key
	code, depth := tokens.Code(p.textFrom(call)), 0
	for i, token := range code {
		switch word := token.Text; {
		case word == "{":
			keys = append(keys, "")
		case word == "}" && len(keys) > 0:
			keys = keys[:len(keys)-1]
		case word == "(":
			depth++
		case word == ")" && depth <= 1:
			return fields
		case word == ")":
			depth--
		case isKey(code, i) && len(keys) > 0:
			keys[len(keys)-1] = strings.Trim(word, `'"`)
		case startsValue(wordAt(code, i-1), depth):
			if members := p.enums.members(word, call.File); len(members) > 0 {
				fields = append(fields, EnumField{slices.Clone(keys), members})
			}
		}
	}
	return fields
}

// isKey reports whether a token names a field, in an object or in a type.
func isKey(code []tokens.Token, i int) bool {
	hasColon := wordAt(code, i+1) == ":" || wordAt(code, i+1) == "?" && wordAt(code, i+2) == ":"
	isChoice := wordAt(code, i-1) == "." || wordAt(code, i-1) == "?" // as in a ? Mood.Calm : Mood.Sad
	return code[i].Kind != tokens.Sign && hasColon && !isChoice
}

// startsValue reports whether what follows a token is a whole value or type, and not
// an index such as costs[Kind.Tower].
func startsValue(previous string, depth int) bool {
	return depth <= 1 && (previous == ":" || previous == "as" || previous == "(" || previous == "<" && depth == 0)
}

// textFrom returns the source from a place on, as far as a definition may reach.
func (p *Program) textFrom(at trace.Source) string {
	const maxLines = 200
	_, text := p.Line(at)
	lines := p.linesOf(at.File)
	for _, line := range lines[min(at.Line, len(lines)):min(at.Line+maxLines, len(lines))] {
		text += "\n" + string(line.characters)
	}
	return text
}
