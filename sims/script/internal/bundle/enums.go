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

var (
	enumDeclaration = regexp.MustCompile(`\benum\s+([\w$]+)\s*\{[^{}]*\}`)
	// compiledMember matches what esbuild makes of a member with a number: Mood["Calm"] = 0]
	compiledMember = regexp.MustCompile(`\["([^"]+)"\] = ([-+.\de]+)\]`)
	// callToken matches a comment, a text, a word with any colon after it, or a sign.
	callToken = regexp.MustCompile("^(?s)\\s*(//[^\n]*|/\\*.*?\\*/|'[^'\n]*'|\"[^\"\n]*\"|`[^`]*`|[\\w$]+(?:\\s*\\??:)?|.)")
)

func findEnums(files *folder.Copy) enums {
	found := enums{}
	for path, text := range files.Texts(func(path string) bool { return loaderOf(path) == api.LoaderTS }) {
		for _, match := range enumDeclaration.FindAllStringSubmatch(text, -1) {
			if found[match[1]] == nil {
				found[match[1]] = map[string]map[float64]string{}
			}
			found[match[1]][path] = membersOf(path, match[0])
		}
	}
	return found
}

// membersOf lets esbuild work out the numbers. Of two names for one number, the first counts.
func membersOf(path, declaration string) map[float64]string {
	if len(checkNesting(path, declaration)) > 0 {
		return nil
	}
	members := map[float64]string{}
	compiled := api.Transform(declaration, api.TransformOptions{Loader: api.LoaderTS})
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
var inlinedMember = regexp.MustCompile(`^ /\* ([\w$]+) \*/`)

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
	return p.enums.members(trailingName.FindString(before), at.File)
}

var trailingName = regexp.MustCompile(`[\w$]*$`)

// EnumFields returns the fields that are written with an enum in the call that starts at a
// place, as mood is in defineComponent('Face', { mood: Mood.Calm }).
func (p *Program) EnumFields(call trace.Source) (fields []EnumField) {
	if len(p.enums) == 0 {
		return nil
	}
	var keys []string // for each open brace, its latest key
	previous, depth := "", 0
	for rest := p.textFrom(call); ; {
		match := callToken.FindStringSubmatch(rest)
		if match == nil {
			return fields
		}
		token := match[1]
		rest = rest[len(match[0]):]
		switch {
		case token == "{":
			keys = append(keys, "")
		case token == "}" && len(keys) > 0:
			keys = keys[:len(keys)-1]
		case token == "(":
			depth++
		case token == ")" && depth <= 1:
			return fields
		case token == ")":
			depth--
		case len(token) > 1 && strings.HasSuffix(token, ":") && len(keys) > 0:
			keys[len(keys)-1] = strings.TrimRight(token, " \t\n?:")
		case startsValue(previous, depth):
			if members := p.enums.members(token, call.File); len(members) > 0 {
				fields = append(fields, EnumField{slices.Clone(keys), members})
			}
		}
		previous = token
	}
}

// startsValue reports whether what follows a token is a whole value or type, and not
// an index such as costs[Kind.Tower].
func startsValue(previous string, depth int) bool {
	return depth <= 1 && (strings.HasSuffix(previous, ":") || previous == "as" || previous == "(" || previous == "<" && depth == 0)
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
