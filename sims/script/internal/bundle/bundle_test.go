package bundle

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// oneFile returns a folder that holds only main.ts.
func oneFile(source string) *folder.Copy {
	return folder.New(fstest.MapFS{"main.ts": {Data: []byte(source)}})
}

func TestOnlyTheExportsInUseAreLookedUp(t *testing.T) {
	program, err := Compile(oneFile("import { A, B } from 'esengine'; let b: B; A(`__esengine(\"C\")`);"), "main.ts", Options{Engine: []reference.Entry{{Name: "A"}, {Name: "B"}, {Name: "C"}}})
	if err != nil {
		t.Fatal(err)
	}
	if !program.Uses("A") || program.Uses("B") || program.Uses("C") {
		t.Errorf("the bundle is:\n%s", program.text)
	}
}

func TestTextsAndCommentsAreNotTakenForCode(t *testing.T) {
	for _, source := range []string{
		"const level = `" + strings.Repeat(strings.Repeat(".", 150)+"\n", 150) + "`;",
		"const wall = '" + strings.Repeat("[", 2000) + "'; // " + strings.Repeat("(", 2000),
		"/*\nimport { Tween } from 'esengine';\n*/",
		"const sample = `\nimport { Tween } from 'esengine';`;",
	} {
		if _, err := Compile(oneFile(source), "main.ts", Options{}); err != nil {
			t.Errorf("%.40q: %v", source, err)
		}
	}
	for source, want := range map[string]string{
		"let a = " + strings.Repeat("[')', ", 2000):       "nest more than 1000 deep",
		"let a = " + strings.Repeat("`${1}${", 2000):      "nest more than 1000 deep",
		"let a = " + strings.Repeat("1 ? ',' : ", 30_000): "more than 20000 operators",
		"import { Tween } from 'esengine'; // a Tween":    `no "Tween"`,
	} {
		if _, err := Compile(oneFile(source), "main.ts", Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v", source, err)
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, source := range []string{
		"", "#!/bin/sh\nlet é = 1", "import { A } from 'esengine'; export default await A", "import './main'; import '..'",
		"class A { static { } #x = 1; accessor y }", "using a = null; import.meta.url", "é🙂(", "module.exports = this",
		"enum E { A = 1 << 2, 'b c' } f({ a: E.A, 'b': [] as E[] });\rfunction f(e = E.A) { `${e}`; }", "import { Tween as } from 'esengine'; enum",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		program, err := Compile(oneFile(source), "main.ts", Options{Engine: []reference.Entry{{Name: "A"}}})
		if failure, placed := errors.AsType[*trace.Failure](err); placed && failure.Source.File != "main.ts" {
			t.Errorf("the error is placed at %v", failure.Source)
		}
		if err != nil {
			return
		}
		if program.code == nil {
			t.Error("there is neither a program nor an error")
		}
		for _, statement := range program.Stoppables() {
			if at := statement.Source; at.File != "main.ts" || at.Line < 1 || at.Line > len(program.linesOf(at.File)) {
				t.Errorf("a statement is placed at %v", at)
			}
		}
		for line := range program.linesOf("main.ts") {
			program.EnumFields(trace.Source{File: "main.ts", Line: line + 1, Column: 1})
		}
	})
}

// A shared run brings its own tsconfig.json, and the answers of the packages that it imports.
func FuzzSettingsAndPackageAnswers(f *testing.F) {
	f.Add(`{"compilerOptions": {"baseUrl": ".", "paths": {"*": ["lib/*"]}}} // a note`, `{}`)
	f.Add(`{"extends": ["./tsconfig", "dice"], "compilerOptions": {"target": "es5",},}`, `{"main.ts imports dice": "node_modules/dice/a.js"}`)
	f.Add(`{"extends": null, "compilerOptions": {"paths": {"dice": ["../*"]}}}`, `{"main.ts imports dice": ""}`)
	f.Add(``, `{"main.ts imports dice": "../outside.js"}`)
	f.Fuzz(func(t *testing.T, tsconfig, answers string) {
		files := folder.New(fstest.MapFS{
			"main.ts": {Data: []byte("import 'dice';")}, "lib/dice.ts": {}, "node_modules/dice/a.js": {},
			tsconfigName: {Data: []byte(tsconfig)}, importsName: {Data: []byte(answers)},
		})
		if _, err := Compile(files, "main.ts", Options{}); err != nil {
			return
		}
		if _, err := Compile(folder.New(files.Files()), "main.ts", Options{}); err != nil {
			t.Errorf("the files that were read do not compile again: %v", err)
		}
	})
}
