package script_test

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

const (
	givenFile = `import { Commands, Transform, addStartupSystem, defineComponent, defineEvent, defineResource, defineSystem } from 'esengine';
/** A crate. */
export const Cargo = defineComponent('Cargo', { tons: 1, box: { width: 2 } });
export const Best = defineResource({ height: 0 }, 'Best');
export const Hit = defineEvent('Hit');
export const RED = 1, hidden = () => {};
const secret = 2;
addStartupSystem(defineSystem([Commands()], (c) => { c.spawn().insert(Transform).insert(Cargo); }));
`
	learnersImports = "import { Commands, Input, Mut, Query, Res, ResMut, Sprite, Time, Transform, addSystem, defineSystem } from 'esengine';\n" +
		"import { Best, Cargo, Hit } from './world'; import './world';\n"
	systemHead = "addSystem(defineSystem([Res(Time), Res(Input), Commands(), ResMut(Best), Query(Mut(Transform), Cargo)], (time, input, commands, best, crates) => {\n"
)

// learnersScript puts code that begins with "|" into a loop of a system, and any other at the top level.
func learnersScript(code string) string {
	if body, isInLoop := strings.CutPrefix(code, "|"); isInLoop {
		code = systemHead + "    for (const [entity, transform, cargo] of crates) {\n        " + strings.ReplaceAll(body, "\n", "\n        ") + "\n    }\n}));\n"
	}
	return learnersImports + code
}

// firstWords returns the first that a learner is told about some code, or "".
func firstWords(t *testing.T, code string) string {
	project, err := script.OpenFS(files("main.ts", learnersScript(code), "world.ts", givenFile), "main.ts", patient)
	if err == nil {
		_, err = project.Sim.New(ecs.Config{}, nil)
	}
	if err != nil {
		return err.Error()
	}
	s := start(t, project).frames(1)
	if notes := slices.Concat(s.failures, s.warnings); len(notes) > 0 {
		return trace.Quoted(notes[0].Text, notes[0].Quote)
	}
	return ""
}

// The kinds that testdata/slips has are tested with those.
func TestEachKindOfSlipGetsItsRemedy(t *testing.T) {
	for code, want := range map[string]string{
		`"""A note"""`:                       "no triple quotes",
		"let a = ‘x’;":                       "is not the plain '",
		"|let a = …;":                        "stands for your own code",
		"let a = 1 § 2;":                     "does not know the character",
		"from esengine import Key, Button":   "import { Key, Button } from 'esengine';",
		"for i in range(3):":                 "for (let i = 0;",
		"for (i in range(3)) {":              "no range",
		"for x in [1]:":                      "for (const x of ",
		"|let a = sum(c for c in crates);":   "no loop inside an expression",
		"|let a = [c for c in crates];":      "no list comprehension",
		"def move(a, b):":                    "function move(a, b) { … }",
		"let f = lambda a, b: a;":            "(a, b) => { … }",
		"|if (cargo.tons > 1):\n    break":   "Write if (cargo.tons > 1) { … }",
		"|if (1) {} else:\n    break":        "Write else { … }",
		"|if not a and b:\n    break":        "Write if (!a && b) { … }",
		"class Fish:":                        "class Fish { … }",
		"let a = 1 if true else 2;":          "true ? a : b",
		"|if (cargo is not null) {}":         "!==",
		"|if (cargo is null) {}":             "===",
		"|if (1 not in cargo) {}":            "!list.includes",
		"|if (not cargo) {}":                 `"not" as !`,
		`console.log(f"{a}");`:               "backticks",
		"|raise Error()":                     "throw new Error",
		"|del entity":                        "commands.despawn",
		"|global total":                      "Delete this line",
		"using UnityEngine;":                 `no "using"`,
		"import java.util.List;":             "from a place in quotes",
		"import esengine":                    "from a place in quotes",
		"import { Key } from esengine;":      "goes in quotes",
		"import Key, Button from 'esengine'": "import { Key, Button } from",
		"for (int i = 0; i < 3; i++) {}":     "for (let i =",
		"public static void move() {}":       "Write a function as function name(…)",
		"let a = (int) 1.5;":                 "Math.trunc",
		"const float speed = 1;":             "Write const speed =",
		"float half(x) { return x / 2; }":    "function half(…)",
		"List<Cargo> all = [];":              "let all =",
		"int[] all = [];":                    "let all =",
		"const f = (int n) => n;":            "Write just n",
		"let a = 2x;":                        "2 * x",
		"let a = new Cargo { tons = 1 };":    "insert(Cargo, { … })",
		"let a = { x: 1; y: 2 };":            "Write a comma",
		"let a = { x: 1; };":                 "Delete this one",
		"let a = { position.x: 1 };":         "{ position: { x: … } }",
		"let a = { 1, 2 };":                  "needs its name",
		"let a = { x 1 };":                   "Write x: 1",
		"let a = { x: 1 y: 2 };":             "a comma is missing before y",
		"Math.max(a: 1);":                    "Pass an object: { a: 1 }",
		"|for const a of crates {}":          "for (const [entity, transform, cargo] of crates)",
		"|if (cargo.tons =< 1) {}":           "compares with <=",
		"|if (cargo.tons <> 1) {}":           "!==",
		"total := 0;":                        "let total =",
		"defineSystem([], () { });":          "needs an arrow",
		"let f = function (a) => {};":        "either the word",
		"|if (1 + 1 = 2) {}":                 "To compare, write ===",
		"|cargo.tons + 1 = 2;":               "on the left of the =",
		"|if (cargo) {\n    break;":          "this { is never closed. Write } after line 6",
		"|if (cargo)\n    break;\n}":         "this } has no { of its own",
		"|Math.max(1, 2));":                  "this ) closes nothing",
		"|Math.max(1, 2\nlet a;":             "the ( after max is never closed. Write one more ) just after the ^",
		"let a = 'open;":                     "no closing quote",
		"const a;":                           "write let a = 0",
		"let a; let a;":                      "a is declared twice",
		"|const { tons } = cargo; tons++;":   "would not reach the component",
		"Best = 1;":                          "Best is imported",

		"import { RED } from 'world'; RED;":        "write './world'",
		"import { Key } from 'ESEngine'; Key;":     "Write from 'esengine'",
		"import { RED } from 'esengine'; RED;":     "Import it from './world'",
		"import { Key } from './world'; Key;":      "Import it from 'esengine'",
		"import RED from './world'; RED;":          "Write import { RED } from './world';",
		"import { secret } from './world'; secret": "write export before",
		"import { REDD } from './world'; REDD;":    `Did you mean "RED"?`,

		"|for (row of crates) {}":                    "Write for (const [entity, transform, cargo] of crates)",
		"for (i = 0; i < 2; i++) {}":                 "Write for (let i =",
		"|commands.spawn(Pearl);":                    "Write 'Pearl'",
		"|input.isKeyDown(D);":                       "Write 'KeyD'",
		"|if (cargo) { const a = 1; }\nMath.abs(a);": "exists only inside the braces",
		"for (const a of [1]) {}\nMath.abs(a);":      "exists only inside its loop",
		"Math.abs(time.delta);":                      "only a system can have time",
		"|Math.abs(delta);":                          "Write time.delta",
		"|Math.abs(carg.tons);":                      "Did you mean cargo?",
		"addStartupSytem();":                         "Did you mean addStartupSystem? Add addStartupSystem to the import",
		"|len(crates);":                              "query.count()",
		"addSystem(defineSystem([], () => { Math.abs(time.delta); }));":                                "Add Res(Time) to its list",
		"addSystem(defineSystem([Query(Cargo)], (crates) => { cargo.tons; Math.abs(cargo.tons); }));":  "A component comes from a row",
		"addSystem(defineSystem([Query(Cargo)], (entity, cargo) => { Math.abs(cargo.tons); }));":       "A query is one parameter",
		"addSystem(defineSystem([Res(Time), Res(Input)], (input, time) => { Math.abs(time.delta) }));": "Write (time, input) =>",
		"function move() {}": "nothing calls this function",

		"|crates.without(Cargo);":                "belongs in the system's list",
		"|crates.size();":                        "Write .count",
		"|commands.insert(entity, Cargo);":       "commands.entity(entity).insert",
		"|commands.destroy(entity);":             "Write .despawn",
		"|input.is_key_down('KeyD');":            "Write .isKeyDown",
		"|entity.destroy();":                     "only an id",
		"|Math.Max(1, 2);":                       "Write .max",
		"|'a'.equals('a');":                      "Compare with ===",
		"|Math.abs(time.delta());":               "write it without ()",
		"|this.speed;":                           "there is no this",
		"|for (const c of Cargo) {}":             "only describes data",
		"|Math.abs(Time.deltaTime);":             "Write time.delta",
		"|Math.abs(Best.height);":                "Write best.get().height",
		"|Hit.send(1);":                          "EventWriter(Hit)",
		"|commands.spawn().insert(Cargo(1));":    "insert(Cargo, { tons: … })",
		"|Math.abs(2 * time);":                   "as in time.delta",
		"|Math.abs(crates[0]);":                  "has no index",
		"|Math.abs(crates.tons);":                "is the whole query",
		"|crates.forEach(c => Math.abs(c.tons))": "forEach gives the entity first",
		"|for (const { tons } of crates) {}":     "Take it apart with [ ]",

		"for (const [a, b] in [[1, 2]]) Math.abs(a + b);":    `Write "of"`,
		"const all = [1]; for (const n in all) Math.abs(n);": `Write "of"`,
		"|input.isKeyDown('A');":                             "isKeyDown('A');\n                    ^^^",
		"addSystem(defineSystem([Query(Mut(Transform), Cargo)], (all) => { for (const [transform, cargo] of all)\nTransform.position.y += Cargo.tons; }));": "a row begins with the entity",
		"|if (cargo => 1) {}":                       "write >=",
		"|if (0 < cargo.tons < 5) {}":               "0 < cargo.tons && cargo.tons < …",
		"|input.isKeyDown('KeyA' || 'KeyD');":       "Ask once for each",
		"|if (`${cargo.tons}` === '1' || '2') {}":   "always true",
		"|if (cargo.tons in [1, 2]) {}":             "[1, 2].includes(cargo.tons)",
		"const a = [1]; Math.abs(a[-1]);":           "a.at(-1)",
		"|Math.abs(cargo.tons ^ 2);":                "** 2",
		"|if (cargo.tons > 1);\n    best.get();":    "Delete the semicolon",
		"|transform.position.y + 1;":                "write +=",
		"|transform.position.y == 1;":               "only compares",
		"|const half = cargo.tons // 2\nlet a = 1;": "does not divide",
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			if got := firstWords(t, code); !strings.Contains(got, want) || !strings.Contains(got, "^") {
				t.Errorf("got %s\nwant %s, and a quote", got, want)
			}
		})
	}
}

func TestCodeThatOnlyLooksLikeASlipGetsNoAdvice(t *testing.T) {
	for _, code := range []string{
		"|let m; if (m = /a/.exec('a')) Math.abs(m.index); while (m = null ?? undefined) {}",
		"|let a = -1; a=-1; a =-1; a = +a; Math.abs(a ^ 255);",
		"|const sizes = [\n    5 * 12, // 60\n    6 // 7\n]; Math.abs(sizes[0]); // 2",
		"|if (cargo.tons)\n    if (entity) Math.abs(1);\n    else Math.abs(2);\nMath.abs(3);",
		"|do {} while (cargo.tons > 9);\n{ Math.abs(1); }",
		"|let top; for (const [, , c] of crates) top = c.tons; top += 1; let n; n ??= 0; n++;",
		"|for (const row of crates) Math.abs(row.length + row[2].tons); crates.forEach((e) => e.toString());",
		"|for (const [e, { position }, ...rest] of crates) Math.abs(e + position.x + rest.length);",
		"|const Cargo = { tons: 1 }, time = 3; Math.abs(Cargo.tons * time);",
		"|[1].forEach((crates) => Math.abs(crates.toFixed.length));",
		"|let y = transform.position.y; y += 1; transform.position.y = y; cargo.tons > 1 && Math.abs(1);",
		"|const get = best.get; Math.abs(get.length); console.log('tons: ' + cargo, cargo === null);",
		"|transform.position.x += time.delta; const o = { Cargo: 1 }; Math.abs(o.Cargo.toFixed.length);",
		"new (class { n = 1; add() { addSystem(defineSystem([], () => { this.n++; })); } })().add();",
		"const all = [1], o = { a: 1 }; for (const i in all) Math.abs(all[i]); for (const key in o) console.log(key.length, key.trim());",
		"export const spare = defineSystem([], () => {}); const all = [defineSystem([], () => {})]; all.forEach(addSystem);",
		"addSystem(defineSystem([Res(Time), Query(Cargo)], function move(_, crates: Iterable<[number, { tons: number }]>): void { for (const [, c] of crates) Math.abs(c.tons); }));",
	} {
		if got := firstWords(t, code); got != "" {
			t.Errorf("%s\ngets %s", code, got)
		}
	}
}

// ourScripts returns every script that the project has, but for the samples of slips and of wrong answers, and the site's own code.
func ourScripts(t *testing.T) map[string]string {
	scripts := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"slips", "browser", "node_modules", ".git"}, entry.Name()) {
			return fs.SkipDir
		}
		// types.ts is only for tsc, and never runs.
		if filepath.Ext(path) == ".ts" && !strings.Contains(entry.Name(), "wrong") && entry.Name() != "types.ts" {
			data, _ := os.ReadFile(path)
			scripts[filepath.ToSlash(path)] = string(data)
		}
		return err
	})
	if err != nil || len(scripts) < 200 {
		t.Fatalf("found %d scripts: %v", len(scripts), err)
	}
	return scripts
}

func TestNoScriptOfOursGetsAWarningFromItsSource(t *testing.T) {
	for _, slip := range advice.Read(ourScripts(t), script.Reference(), nil).Review() {
		t.Errorf("%s:%d: %s", slip.Source.File, slip.Source.Line, slip.Text)
	}
}

// The rules must cope with any text, so this drops, swaps and cuts off the tokens of real scripts.
func TestAdviceSurvivesBrokenCode(t *testing.T) {
	dice, scripts := rand.New(rand.NewPCG(1, 2)), ourScripts(t)
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(scripts)), func(path string) bool { return !strings.HasSuffix(path, "/answer.ts") })
	for range 300 {
		words := english.Words(tokens.Split(scripts[paths[dice.IntN(len(paths))]]), func(token tokens.Token) string { return token.Text + []string{" ", " ", "", "\n"}[dice.IntN(4)] })
		for range 1 + dice.IntN(8) {
			words[dice.IntN(len(words))] = []string{"", words[dice.IntN(len(words))]}[dice.IntN(2)]
		}
		code := strings.Join(words[:len(words)-dice.IntN(len(words))*dice.IntN(2)], "")
		s := advice.Read(map[string]string{"main.ts": code}, script.Reference(), func(string) bool { return true })
		s.Review()
		for _, token := range tokens.Split(code) {
			if dice.IntN(20) > 0 {
				continue
			}
			at := trace.SourceAfter("main.ts", []byte(code[:token.Offset]))
			for _, message := range []string{"Unexpected x", "ReferenceError: " + token.Text + " is not defined", "TypeError: Object has no member '" + token.Text + "'"} {
				raw := advice.Slip{Source: at, Text: message}
				if s.ExplainRefusal(raw).Text == "" || s.ExplainThrow(raw).Source.Line < 1 {
					t.Fatalf("%q at %v of\n%s", message, at, code)
				}
			}
			script.Complete("main.ts", code, token.End(), func(string) string { return "" })
		}
	}
}

func TestCompletion(t *testing.T) {
	read := func(path string) string { return map[string]string{"world.ts": givenFile}[path] }
	for code, want := range map[string]string{
		"|cargo.‸":                                         "tons box",
		"|cargo.box.w‸":                                    "width",
		"|transform.position.‸":                            "x y z",
		"|const at = transform.position; at.‸":             "x y z",
		"|Math.abs(time.del‸":                              "delta",
		"|best.get().‸":                                    "height",
		"|input.iskeyd‸":                                   "isKeyDown",
		"|commands.spawn('a').insert(Cargo).rem‸":          "remove removeParent",
		"|commands.spawn().insert(Cargo, { ‸":              "tons box",
		"|commands.spawn().insert(Sprite, { color: { r, ‸": "r g b a",
		"Query(Cargo).w‸":                                  "with without",
		"|c‸":                                              "cargo commands crates color console",
		"lat‸\nfunction later() {}":                        "later",
		"|// car‸":                                         "",
		"|RE‸":                                             "RED +, RED",
		"|defineT‸":                                        "defineTag +, defineTag",
	} {
		before, after, _ := strings.Cut(learnersScript(code), "‸")
		_, offers := script.Complete("main.ts", before+after, len(before), read)
		got := strings.Join(english.Words(offers, func(c script.Completion) string { return c.Name }), " ")
		if len(offers) == 1 && offers[0].Import != "" {
			got += " +" + offers[0].Import
		}
		if got != want {
			t.Errorf("%s offers %q, want %q", code, got, want)
		}
	}
	code := learnersImports + "Car"
	if _, offers := script.Complete("main.ts", code, len(code), read); len(offers) != 1 || offers[0].Doc != "A crate." || !strings.Contains(offers[0].Signature, "tons: 1") {
		t.Errorf("Car offers %+v", offers)
	}
}
