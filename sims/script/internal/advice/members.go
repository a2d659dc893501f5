package advice

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// The rules in this file explain a member that an object does not have.

// synonyms has our names for the members of other languages and engines. A key is in small letters, without
// underscores. Where there are several names, the advice takes the first one that the object has.
var synonyms = map[string]string{
	"add": "insert push", "addcomponent": "insert", "with": "insert", "attach": "insert", "removecomponent": "remove",
	"destroy": "despawn", "delete": "despawn remove", "remove": "despawn", "kill": "despawn", "create": "spawn", "createentity": "spawn", "instantiate": "spawn",
	"size": "count", "length": "count", "len": "count", "first": "single", "tolist": "toArray", "getcomponent": "get", "getvalue": "get", "setvalue": "set",
	"except": "without", "exclude": "without", "not": "without", "withnone": "without", "withall": "with", "where": "filter",
	"emit": "send", "write": "send", "publish": "send", "invoke": "send", "fire": "send", "append": "push send", "push": "send",
	"getkey": "isKeyDown", "keydown": "isKeyDown", "isdown": "isKeyDown", "iskeyheld": "isKeyDown", "ispressed": "isKeyDown", "pressed": "isKeyDown",
	"getkeydown": "isKeyPressed", "getkeyup": "isKeyReleased", "deltatime": "delta", "dt": "delta", "deltaseconds": "delta", "getdelta": "delta",
	"contains": "includes has", "upper": "toUpperCase", "lower": "toLowerCase", "strip": "trim", "index": "indexOf", "put": "set", "containskey": "has",
	"writeline": "log", "println": "log", "print": "log", "ceiling": "ceil", "fabs": "abs",
}

// commonMembers are those of lists, texts, maps and sets.
var commonMembers = strings.Fields("push pop includes indexOf join map filter forEach reduce sort toUpperCase toLowerCase toString toFixed trim startsWith get set has add")

var listMethods = strings.Fields("map filter reduce some every find sort slice at includes entries values")

// memberMeant returns the member that a name is another spelling of, or another word for, or "".
func memberMeant(name string, members []string) string {
	folded := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	if i := english.Index(members, folded); i >= 0 {
		return members[i]
	}
	for synonym := range strings.FieldsSeq(synonyms[folded]) {
		if slices.Contains(members, synonym) {
			return synonym
		}
	}
	return english.Nearest(folded, members)
}

var noMember = regexp.MustCompile(`^TypeError: Object has no member '(.*)'$`)

func unknownMember(s site) *Slip {
	if found := noMember.FindStringSubmatch(s.message); found == nil || !s.is(s.at, found[1]) || !s.isMember(s.at) {
		return nil
	}
	name, p, members := s.word(s.at), s.parameterAt(s.at-2), s.shapeOf(s.at-2, 0).names()
	owner := s.spell(span{s.operandStart(s.at - 2), s.at - 1})
	if s.is(s.at-2, ")") {
		owner = "what " + s.word(s.partners[s.at-2]-1) + "(…) gives"
	}
	if p != nil {
		if found := s.misplacedMember(p); found != nil {
			return found
		}
	}
	switch meant := memberMeant(name, members); {
	case accessor.MatchString(name) && (len(members) == 0 || slices.Contains(members, variableFor(name[3:]))):
		return s.slip(s.at, "%s has no method %s. Data has only fields: read or assign .%s", owner, name, variableFor(name[3:]))
	case meant != "":
		return s.slip(s.at, "%s has no %s. Write .%s", owner, name, meant)
	case len(members) > 0:
		return s.slip(s.at, "%s has no %s.%s", owner, name, english.Suggest(name, members))
	case s.isRowEntity(s.at - 2):
		return s.slip(s.at, "%s is only an id, and has no methods. Change an entity through Commands(), as in commands.entity(%[1]s).insert(…) or commands.despawn(%[1]s)", owner)
	case s.is(s.at, "equals", "Equals"):
		return s.slip(s.at, "TypeScript has no %s. Compare with ===", name)
	case memberMeant(name, commonMembers) != "" && !slices.Contains(commonMembers, name):
		return s.slip(s.at, "%s has no %s. Did you mean .%s(…)?", owner, name, memberMeant(name, commonMembers))
	}
	return s.slip(s.at, "%s has no method %s. Check its spelling, and look at the value with console.log", owner, name)
}

// misplacedMember knows the members that a parameter lacks, because they belong to something near it.
func (s site) misplacedMember(p *parameter) *Slip {
	name, owner := s.word(s.at), s.word(s.at-2)
	filter, change := memberMeant(name, []string{"with", "without"}), memberMeant(name, []string{"insert", "remove"})
	switch {
	case p.kind == "Query" && filter != "":
		return s.slip(s.at, "a filter belongs in the system's list, and not inside its function. Write Query(…).%s(…)", filter)
	case p.gives().canLoop && slices.Contains(listMethods, name):
		return s.slip(s.at, "%s is not a list, so it has no %s. Go through it with for … of, or write %[1]s.toArray().%[2]s(…)", owner, name)
	case p.kind == "Commands" && change != "" && len(s.items(s.at+1)) > 1:
		return s.slip(s.at, "say first which entity to change. Write %s.entity(entity).%s(Component)", owner, change)
	}
	return nil
}

var accessor = regexp.MustCompile(`^([gs]et|[GS]et)[A-Z]`)

// notAFunction knows `list.length()` and `time.delta()`.
func notAFunction(s site) *Slip {
	if s.at != s.blamed && s.at != s.blamed-1 || !s.matches(s.at, "NAME (…)") {
		return nil
	}
	written := s.spell(span{s.operandStart(s.at), s.at + 1})
	if s.inside(s.at+1).length() == 0 {
		return s.slip(s.at, "%s is not a function. If it is a value, write it without ()", written)
	}
	return s.slip(s.at, "%s is not a function, so it cannot be called. To multiply, write *. To give it a value, write =", written)
}

var readOfNothing = regexp.MustCompile(`^TypeError: Cannot (?:read|set) property '(.*)' of (?:undefined|null)`)

func missingValue(s site) *Slip {
	found := readOfNothing.FindStringSubmatch(s.message)
	if found == nil || !s.is(s.at, found[1]) || !s.isMember(s.at) {
		return nil
	}
	owner := s.spell(span{s.operandStart(s.at - 2), s.at - 1})
	return s.slip(s.at, "%s has no value here, so it has no %s. Check where it should get one", owner, found[1])
}

func notIterable(s site) *Slip {
	if !strings.Contains(s.message, "is not iterable") || !s.matches(s.at, "of PATH )") {
		return nil
	}
	written := s.spell(span{s.at + 1, s.pathEnd(s.at + 1)})
	if s.definitionAt(s.at+1).kind != "" || s.is(s.valueOf(s.meanings[s.at+1]), "Query") {
		return s.slip(s.at+1, "%s only describes data, and holds none. Put a query in the system's list, and loop over the function's parameter for it", written)
	}
	if p := s.parameterAt(s.at + 1); p != nil && p.kind != "Query" && p.gives().canLoop && s.is(s.at-1, "]") {
		return s.slip(s.partners[s.at-1], "only a query has rows to take apart, and %s gives one item at a time. Leave out the [ ]: for (const item of %[1]s)", written)
	}
	return s.slip(s.at+1, "this loop cannot go through %s, or cannot take its items apart with [ ]. It needs a list, a query or an event reader", written)
}

// methodWithoutCall knows `best.get.height` and `crates.count > 0`.
func methodWithoutCall(s site) *Slip {
	p := s.parameterAt(s.at)
	if p == nil || !s.matches(s.at+1, ". NAME") || !s.is(s.at+3, ".", "[", "=", "+=", "<", ">", "<=", ">=", "==", "===", "+", "-", "*", "/") || s.is(s.at+4, "call", "apply", "bind") {
		return nil
	}
	name := s.word(s.at + 2)
	for _, e := range s.script.engine {
		if e.Owner == p.gives().owner && e.Owner != "" && strings.HasPrefix(e.Signature, name+"(") {
			arguments := "(…)"
			if strings.HasPrefix(e.Signature, name+"()") {
				arguments = "()"
			}
			return s.slip(s.at+2, "%s is a function, and has to be called. Write %s.%[1]s%[3]s", name, s.word(s.at), arguments)
		}
	}
	return nil
}

var wrongWord = regexp.MustCompile(`(?:has no field|no key is called) "([^"]*)"`)

// quotedWord moves the mark from a call to the argument that the engine's message names.
func quotedWord(s site) *Slip {
	if found := wrongWord.FindStringSubmatch(s.message); found != nil && s.at > s.blamed && unquoted(s.word(s.at)) == found[1] {
		return &Slip{s.source(s.at), s.message}
	}
	return nil
}
