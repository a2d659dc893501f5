package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
)

// The rules in this file explain a name that is not declared, or is declared in the wrong way.

// foreignNames has what to write for a name from Python, Java or C#.
var foreignNames = map[string]string{
	"True": "true, in small letters", "False": "false, in small letters", "None": "null", "NULL": "null", "nil": "null",
	"print": "console.log(…)", "println": "console.log(…)", "printf": "console.log(…)",
	"System": "console.log(…)", "Console": "console.log(…)", "Debug": "console.log(…)",
	"len":   "list.length for a list, and query.count() for a query",
	"range": "a loop such as for (let i = 0; i < 10; i++)", "enumerate": "list.entries()",
	"sum": "a loop that adds to a variable", "sorted": "list.toSorted(…)", "list": "[...items]",
	"abs": "Math.abs(…)", "min": "Math.min(…)", "max": "Math.max(…)", "round": "Math.round(…)", "pow": "a ** b",
	"sqrt": "Math.sqrt(…)", "floor": "Math.floor(…)", "sin": "Math.sin(…)", "cos": "Math.cos(…)",
	"math": "Math, with a capital M", "Mathf": "Math, as in Math.max(a, b)", "MathF": "Math, as in Math.max(a, b)",
	"random": "Math.random(), which gives a number from 0 to 1", "Random": "Math.random(), which gives a number from 0 to 1",
	"int": "Math.trunc(…)", "float": "Number(…)", "str": "String(…)", "Integer": "Number", "Double": "Number", "Float": "Number",
	"pass": "nothing: a block can be empty", "self": "the name of a parameter or a variable, since a system belongs to no object",
	"not": "!", "dict": "an object such as { speed: 40 }", "HashMap": "new Map()", "Dictionary": "new Map()", "HashSet": "new Set()",
	"ArrayList": "[] for an empty list", "List": "[] for an empty list",
	"Vector2": "an object such as { x: 10, y: 20 }", "Vector3": "an object such as { x: 10, y: 20 }", "Vector": "an object such as { x: 10, y: 20 }",
	"KeyCode": "a key's code in quotes, such as 'KeyD'", "KeyEvent": "a key's code in quotes, such as 'KeyD'", "Keys": "a key's code in quotes, such as 'KeyD'",
	"Color": "color(1, 0, 0), or import a colour by its name", "Destroy": "commands.despawn(entity)", "Instantiate": "commands.spawn(…)",
}

// typeExamples has a value of each type that is written where a default belongs.
var typeExamples = map[string]string{
	"number": "0", "int": "0", "float": "0", "double": "0", "string": "''", "str": "''", "boolean": "false", "bool": "false",
}

var notDefined = regexp.MustCompile(`^ReferenceError: (\S+) is not defined$`)

// nameRules are tried on the name that an error calls "not defined".
var nameRules = []rule{
	namedArgument,
	undeclaredLoopVariable,
	undeclaredVariable,
	typeAsDefault,
	unquotedName,
	filterAsTerm,
	unimportedName,
	unboundDefinition,
	unnamedComponent,
	nameOutOfSight,
	unaskedParameter,
	foreignName,
	bareMember,
	misspeltName,
}

func unknownName(s site) *Slip {
	if found := notDefined.FindStringSubmatch(s.message); found == nil || !s.is(s.at, found[1]) || s.isMember(s.at) {
		return nil
	}
	for _, rule := range nameRules {
		if found := rule(s); found != nil {
			return found
		}
	}
	return s.slip(s.at, "%s is not defined. Declare it with const or let, or import it. If it is text, write '%[1]s'", s.word(s.at))
}

func undeclaredLoopVariable(s site) *Slip {
	target := s.at
	if s.is(s.parents[s.at], "[", "{") {
		target = s.parents[s.at]
	}
	switch written := s.spell(span{target, s.after(target)}); {
	case !s.matches(target-2, "for ("):
		return nil
	case s.is(s.after(target), "="):
		return s.slip(target, "the variable of a loop has to be declared. Write for (let %s = …", written)
	case s.queryAt(s.after(target)+1) != nil:
		return s.slip(target, "the variables of a loop have to be declared. Write %s", s.loopOver(s.queryAt(s.after(target)+1)))
	default:
		return s.slip(target, "the variable of a loop has to be declared. Write for (const %s of …", written)
	}
}

func undeclaredVariable(s site) *Slip {
	name := s.word(s.at)
	if !s.is(s.at+1, "=") || len(s.declarations[name]) > 0 || english.Nearest(name, s.namesInSight(s.at)) != "" && !s.isUsedAgain(s.at) {
		return nil
	}
	if definers[s.word(s.at+2)] != "" {
		return s.slip(s.at, "%s has to be declared. Write const %[1]s = …", name)
	}
	return s.slip(s.at, "%s has to be declared before it gets a value. Write let %[1]s = …, or const if it never changes", name)
}

// isUsedAgain reports whether a name comes again later. Then it is probably not a typing mistake.
func (f *file) isUsedAgain(at int) bool {
	for other := at + 1; other < len(f.tokens); other++ {
		if f.is(other, f.word(at)) && !f.isMember(other) {
			return true
		}
	}
	return false
}

func typeAsDefault(s site) *Slip {
	if example := typeExamples[s.word(s.at)]; example != "" && s.matches(s.at-2, "NAME : NAME ,|}") {
		return s.slip(s.at, "a field needs a value here, and not the name of a type. Write its default, as in %s: %s", s.word(s.at-2), example)
	}
	return nil
}

func unquotedName(s site) *Slip {
	name, call := s.word(s.at), s.callAround(s.at)
	switch {
	case !s.matches(s.at-1, "(|: NAME ,|)|}"):
	case strings.HasPrefix(call, "isKey") && keycode.Meant(name) != "":
		return s.slip(s.at, "the code of a key is text, so it goes in quotes. Write '%s'", keycode.Meant(name))
	case keycode.Known(name) && strings.HasPrefix(call, "isKey"),
		slices.Contains([]string{"spawn", "defineComponent", "defineTag", "defineEvent", "findEntityByName"}, call),
		s.matches(s.at-2, "name|glyph :"):
		return s.slip(s.at, "%s is meant as text, so it goes in quotes. Write '%[1]s'", name)
	}
	return nil
}

func unimportedName(s site) *Slip {
	name := s.word(s.at)
	module := s.moduleWith(name)
	if module == "" || len(s.declarations[name]) > 0 {
		return nil
	}
	return s.slip(s.at, "%s is not imported. %s", name, s.importAdvice(name, module))
}

// unboundDefinition knows `defineComponent('Glow', …)` without `const Glow =` before it.
func unboundDefinition(s site) *Slip {
	name := s.word(s.at)
	for at := range s.tokens {
		if !s.matches(at, "defineComponent|defineTag|defineEvent|defineResource (…)") ||
			!slices.ContainsFunc(s.items(at+1), func(item span) bool { return unquoted(s.word(item.from)) == name }) {
			continue
		}
		if s.matches(at-2, "NAME =") {
			return s.slip(s.at, "%s is only the name in quotes. Its variable is called %s, on line %d. Call that variable %[1]s too", name, s.word(at-2), s.token(at).Line)
		}
		return s.slip(at, "what %s returns is thrown away, so the name %s means nothing. Write const %[2]s = %[1]s(…)", s.word(at), name)
	}
	return nil
}

// unnamedComponent knows `transform.position` in a loop that has no transform in its brackets.
func unnamedComponent(s site) *Slip {
	name := s.word(s.at)
	query := s.queryWith(strings.ToUpper(name[:1])+name[1:], s.at)
	if query == nil || !s.is(s.at+1, ".") {
		return nil
	}
	return s.slip(s.at, "%s has no meaning here. A component comes from a row of the query, inside %s { … }", name, s.loopOver(query))
}

func nameOutOfSight(s site) *Slip {
	name := s.word(s.at)
	if len(s.declarations[name]) == 0 {
		return nil
	}
	d := s.declarations[name][0]
	first, last := s.token(d.scope.from).Line, s.token(d.scope.to-1).Line
	switch {
	case d.parameter != nil && s.systemAround(s.at) != nil:
		return nil // Another system has asked for it, and this one has not.
	case d.parameter != nil:
		return s.slip(s.at, "%s exists only inside its system's function, on lines %d to %d. Move this code in there, before the closing }", name, first, last)
	case d.keyword == "" || s.is(s.parents[d.scope.from+1]-1, "for"):
		return s.slip(s.at, "%s exists only inside its loop or function, on lines %d to %d. Move this code inside those braces", name, first, last)
	}
	return s.slip(s.at, "%s is declared on line %d, and exists only inside the braces around that line. Declare it before them", name, s.token(d.at).Line)
}

// unaskedParameter knows `time.delta` in a system without Res(Time).
func unaskedParameter(s site) *Slip {
	name, system := s.word(s.at), s.systemAround(s.at)
	for written, kind := range parameterKinds {
		if kind.name != name || !strings.HasSuffix(written, ")") {
			continue
		}
		if system == nil {
			return s.slip(s.at, "only a system can have %s. Move this code into one that asks for %s", name, written)
		}
		return s.slip(s.at, "this system has no %s. %s", name, s.howToAsk(system, written, name))
	}
	return nil
}

// howToAsk says how to give a system's function a parameter. The system's list may have it already.
func (f *file) howToAsk(s *system, written, name string) string {
	i := slices.IndexFunc(s.parameters, func(p *parameter) bool { return f.spell(p.item) == written })
	switch {
	case i < 0:
		return fmt.Sprintf("Add %s to its list, and %s to its function's parameters, in the same place", written, name)
	case len(s.names) == len(s.parameters):
		return fmt.Sprintf("Its function has the name %[2]s for %[1]s. Write %[2]s", written, f.nameOf(s.parameters[i]))
	}
	return fmt.Sprintf("Its function needs one name for each item of its list. Write (%s) =>", f.namesFor(s))
}

func foreignName(s site) *Slip {
	if instead := foreignNames[s.word(s.at)]; instead != "" {
		return s.slip(s.at, "TypeScript has no %s. Write %s", s.word(s.at), instead)
	}
	return nil
}

// bareMember knows `delta` for time.delta, and `despawn(e)` for commands.despawn(e).
func bareMember(s site) *Slip {
	system, name := s.systemAround(s.at), s.word(s.at)
	if system == nil {
		return nil
	}
	for _, p := range system.parameters {
		if owner := p.gives().owner; owner != "" {
			if member := memberMeant(name, s.script.membersOf(owner)); member != "" {
				return s.slip(s.at, "%s is not a variable. Write %s.%s", name, s.nameOf(p), member)
			}
		}
	}
	return nil
}

func misspeltName(s site) *Slip {
	name := s.word(s.at)
	known := append(s.namesInSight(s.at), "Math", "console", "true", "false", "null")
	if !isCapital(name) {
		slices.Reverse(known) // Of cargo and Cargo, the first that is near is taken.
	}
	if near := english.Nearest(name, known); near != "" {
		if strings.EqualFold(near, name) {
			return s.slip(s.at, "%s is not defined: capital and small letters differ in a name. Write %s", name, near)
		}
		return s.slip(s.at, "%s is not defined. Did you mean %s?", name, near)
	}
	if near := english.Nearest(name, s.importable()); near != "" {
		return s.slip(s.at, "%s is not defined. Did you mean %s? %s", name, near, s.importAdvice(near, s.moduleWith(near)))
	}
	return nil
}

func assignedConstant(s site) *Slip {
	d := s.meanings[s.at]
	switch {
	case d == nil || !isAssignment(s.word(s.at+1)) && !s.is(s.at-1, "++", "--"):
		return nil
	case d.keyword == "import":
		return s.slip(s.at, "%s is imported, and only its own file can give it a value. Change one of its fields, or use a variable of your own", d.name)
	case d.keyword != "const":
		return nil
	case !s.is(d.at-1, "const") && !s.isBlock(s.parents[d.at]) && s.parents[d.at] != none:
		return s.slip(s.at, "%s is a const, and a new value for it would not reach the component. Assign to a field of the component, as in health.value = …", d.name)
	}
	return s.slip(s.at, "%s is a const, so it cannot change. On line %d, write let %[1]s in place of const %[1]s", d.name, s.token(d.at).Line)
}

func isAssignment(word string) bool {
	return slices.Contains([]string{"=", "+=", "-=", "*=", "/=", "%=", "**=", "++", "--"}, word)
}

func declaredTwice(s site) *Slip {
	if all := s.declarations[s.word(s.at)]; s.at == s.blamed && len(all) > 1 {
		return s.slip(s.at, "%s is declared twice, first on line %d. Use another name, or leave out the const or let to change the first", s.word(s.at), s.token(all[0].at).Line)
	}
	return nil
}
