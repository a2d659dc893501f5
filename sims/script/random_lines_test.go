package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// An author writes a random script with one statement on each line. It is the model of what is in scope where.
type author struct {
	random *rand.Rand
	lines  []string
	names  int
	// budget is the number of compound statements that it may still write.
	budget int
	// probes has, for each line that logs, the numbers that it logs and all that are in scope.
	probes map[int]probe
	// closed has the names whose blocks have ended.
	closed []string
}

// own has those of inScope that belong to the probe's own function.
type probe struct{ logged, inScope, own, closed []string }

// A setting is what a statement can use.
type setting struct {
	numbers, lets, functions, labels []string
	canAwait, canYield, canTrigger   bool
	// outer counts the first of numbers, which belong to functions around this one.
	outer int
}

func (s setting) with(numbers ...string) setting {
	s.numbers = slices.Concat(s.numbers, numbers)
	return s
}

// inFunction is the setting of a nested function, which has only the variables in common with s.
func (s setting) inFunction(parameters ...string) setting {
	return setting{numbers: s.numbers, lets: s.lets, outer: len(s.numbers)}.with(parameters...)
}

func (a *author) write(format string, args ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, args...))
}

func (a *author) nextLine() int { return len(a.lines) + 1 }

func (a *author) name() string {
	a.names++
	return fmt.Sprint("v", a.names)
}

func (a *author) pick(choices []string) string { return choices[a.random.IntN(len(choices))] }

func (a *author) number(s setting) string {
	return fmt.Sprintf("(%s * %d + %s) %% 97", a.pick(s.numbers), 1+a.random.IntN(5), a.pick(s.numbers))
}

func (a *author) condition(s setting) string { return a.number(s) + " % 2 === 0" }

// block writes some statements, and a probe after each.
func (a *author) block(s setting) {
	outer := len(s.numbers)
	if len(s.lets) > 0 && a.random.IntN(5) == 0 {
		a.write("{ let %s = 5;", a.pick(s.lets)) // It hides another.
		defer a.write("}")
	}
	for range 1 + a.random.IntN(3) {
		s = a.statement(s)
		a.probe(s)
	}
	a.closed = append(a.closed, s.numbers[outer:]...)
}

func (a *author) probe(s setting) {
	logged := []string{a.pick(s.numbers), s.numbers[len(s.numbers)-1]}
	a.probes[a.nextLine()] = probe{logged, s.numbers, s.numbers[s.outer:], slices.Clone(a.closed)}
	a.write("console.log('at', %d, %s);", a.nextLine(), strings.Join(logged, ", "))
}

// statement returns the setting after it.
func (a *author) statement(s setting) setting {
	if a.budget > 0 && a.random.IntN(3) > 0 {
		a.budget--
		return a.compound(s)
	}
	name := a.name()
	switch kind := a.random.IntN(9); {
	case kind == 0 && len(s.lets) > 0:
		a.write("%s = %s;", a.pick(s.lets), a.number(s))
		return s
	case kind == 1:
		other := a.name()
		a.write("const { a: %s, b: [, %s = 7] } = { a: %s, b: [0] };", name, other, a.number(s))
		return s.with(name, other)
	case kind == 2 && len(s.functions) > 0:
		a.write("const %s = %s(%s);", name, a.pick(s.functions), a.number(s))
	case kind == 3 && s.canAwait:
		a.write("const %s = await Promise.resolve(%s);", name, a.number(s))
	case kind == 3 && s.canYield:
		a.write("const %s = (yield %s) ?? 1;", name, a.number(s))
	case kind == 4 && s.canTrigger:
		a.write("commands.trigger(Ping, { n: %s });", a.number(s))
		return s
	case kind == 5 && len(s.labels) > 0:
		a.write("if (%s) %s %s;", a.condition(s), a.pick([]string{"break", "continue"}), a.pick(s.labels))
		return s
	case kind == 6:
		// The write comes after a call has returned, or inside an argument.
		a.write(a.pick([]string{"state.stamp = stamp(%d);", "same(state.stamp = stamp(%d));", "Object.assign(state, { stamp: stamp(%d) });"}), a.nextLine())
		return s
	default:
		a.write("let %s = %s;", name, a.number(s))
		s.lets = append(slices.Clip(s.lets), name)
	}
	return s.with(name)
}

func (a *author) compound(s setting) setting {
	name, inner := a.name(), a.name()
	switch a.random.IntN(11) {
	case 0:
		a.enclose(s, "if (%s) {", a.condition(s))
		a.enclose(s, "else {")
	case 1, 2:
		a.loop(s, name, inner)
	case 3:
		a.write("try {")
		a.block(s)
		a.write("if (%s) fail(%s);", a.condition(s), a.number(s))
		a.write("}")
		a.enclose(s.with(name), "catch (%s) {", name)
		s.labels = nil // A jump out of finally would swallow an error.
		a.enclose(s, "finally {")
	case 4:
		a.function(s.inFunction(inner), "const %s = (%s) => {", name, inner)
		s.functions = append(slices.Clip(s.functions), name)
	case 5:
		a.write("[1, 2].forEach((%s) => {", inner)
		a.block(s.inFunction(inner))
		a.write("});")
	case 6:
		a.write("class C%s extends Base {", name)
		a.write("constructor(%s) { super(%[1]s);", inner)
		a.block(s.inFunction(inner))
		a.write("}")
		a.function(s.inFunction(), "get twice() {")
		a.write("}")
		a.write("const %s = new C%[1]s(%s).twice;", name, a.number(s))
		return s.with(name)
	case 7:
		generator := s.inFunction()
		generator.canYield = true
		a.write("const %s = function* () { yield 1;", name)
		a.block(generator)
		a.write("};")
		a.enclose(s.with(inner), "for (const %s of %s()) {", inner, name)
	case 8:
		async := s.inFunction()
		async.canAwait = true
		if s.canAwait {
			a.write("await (async () => { await 0;")
		} else {
			a.write("(async () => {")
		}
		a.block(async)
		a.write("})();")
	case 9:
		a.write("switch (%s %% 3) {", a.number(s))
		a.write("case 0: const %s = 1;", name)
		a.enclose(s, "case 1: {")
		a.write("break;")
		a.enclose(s, "default: {")
		a.write("}")
	default:
		a.write("const %s = walker.next(%s).value;", name, a.number(s))
		return s.with(name)
	}
	return s
}

func (a *author) loop(s setting, label, counter string) {
	s.labels = append(slices.Clip(s.labels), label)
	s = s.with(counter)
	switch a.random.IntN(4) {
	case 0:
		a.enclose(s, "%s: for (let %s = 0; %[2]s < 2; %[2]s++) {", label, counter)
	case 1:
		a.enclose(s, "%s: for (const [, %s] of [[0, 3], [0, 4]]) {", label, counter)
	case 2:
		a.write("{ let %s = 0;", counter)
		a.enclose(s, "%s: while (%s++ < 2) {", label, counter)
		a.write("}")
	default:
		a.write("{ let %s = 0;", counter)
		a.enclose(s, "%s: do {", label)
		a.write("while (++%s < 2); }", counter)
	}
}

func (a *author) enclose(s setting, head string, args ...any) {
	a.write(head, args...)
	a.block(s)
	a.write("}")
}

func (a *author) function(s setting, head string, args ...any) {
	a.write(head, args...)
	a.block(s)
	a.write("return %s; }", a.number(s))
}

// randomLines writes the source that follows the preamble, which is on line 1. Each write to state.stamp is of its own line's number.
func randomLines(seed int) *author {
	a := &author{random: rand.New(rand.NewPCG(uint64(seed), 22)), probes: map[int]probe{}}
	a.write("const Ping = defineEvent('Ping'), Hp = defineComponent('Hp', { n: 1 }), state = { stamp: 0 }; let stamps = 0;")
	a.write("function stamp(line) { return ++stamps * 1000 + line; } const same = (x) => x; function fail(x) { throw x; }")
	a.write("class Base { constructor(n) { this.n = n; } }")
	// One generator outlasts its turns. That makes the script opaque, so only some scripts have it.
	if seed%4 == 0 {
		a.write("const walker = (function* () { let sum = 0; for (;;) sum = (sum + (yield sum)) %% 97; })(); walker.next();")
	} else {
		a.write("const walker = { next(n) { return { value: n }; } };")
	}
	a.write("once([Commands()], (c) => { for (const n of [3, 8]) c.spawn().insert(Hp, { n }); });")
	for _, part := range []struct {
		head, tail string
		setting
	}{
		{"addObserver(On(Ping), defineSystem([Trigger()], ({ event: { n } }) => {", "}));", setting{}},
		{"each([Res(Time), Commands()], async ({ frameCount: n }, commands) => {", "});", setting{canAwait: true, canTrigger: true}},
		{"each([Query(Mut(Hp)), Commands()], (q, commands) => { for (const [, hp] of q) { const n = hp.n++;", "} });", setting{canTrigger: true}},
	} {
		a.budget = 5
		a.write("%s", part.head)
		a.block(part.with("n"))
		a.write("%s", part.tail)
	}
	return a
}
