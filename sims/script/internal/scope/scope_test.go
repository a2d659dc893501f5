package scope

import (
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
)

func analyze(t *testing.T, source string) Analysis {
	t.Helper()
	tree, err := parser.ParseFile(nil, "", "(async function () {"+source+"})", 0)
	if err != nil {
		t.Fatal(err)
	}
	return Analyze(tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral))
}

func names(variables []*Variable) string {
	var list []string
	for _, variable := range variables {
		list = append(list, variable.Name)
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

// marked returns the innermost function whose source has the word mark.
func marked(a Analysis) (found *Function) {
	for _, f := range a.Functions {
		if strings.Contains(f.Source, "mark") {
			found = f
		}
	}
	return found
}

func TestWhatAFunctionCaptures(t *testing.T) {
	for source, want := range map[string]string{
		`var a; let b; function f() {} (() => mark(a, b, f, Math))`:                                     "",
		`(function (a, {b, c: [d = 1], ...e}, ...f) { () => mark(a, b, c, d, e, f) })`:                  "a b d e f",
		`(function () { var a; { var b; let c } () => mark(a, b, c) })`:                                 "a b",
		`(function (a, b, c) { (a) => { let b; mark(a, b, x.c, {c: 1}); c: for (;;) break c } })`:       "",
		`(function (a, b, c, d) { () => mark({a, [b]: 1}, x?.[c], ...d) })`:                             "a b c d",
		"(function (a, b, c) { (x = a) => { ({b} = mark`${c}`) } })":                                    "a b c",
		`for (let i = 0; ;) for (const j of x) for (let k in x) (() => mark(i, j, k))`:                  "i j k",
		`{ let a; for (let f = () => mark(a, f); ;); }`:                                                 "a f",
		`try {} catch ({a}) { switch (x) { case 1: let b; default: class C {}; () => mark(a, b, C) } }`: "C a b",
		`(function self() { () => mark(self, this, arguments) })`:                                       "arguments self this",
		`(function (a) { (function () { mark(this); () => a }) })`:                                      "a",
		`(function (a, b) { (class { x = mark(a); m() { b } }) })`:                                      "a",
		`(function (a) { (class { constructor() { mark(a) } }) })`:                                      "a",
		`(class A { f = () => mark(this, A) })`:                                                         "A this",
		`(class { static { var a; () => mark(a) } })`:                                                   "a",
		`({ m() { () => mark(super.x) } })`:                                                             "this",
		`((a) => () => mark(eval("a")))`:                                                                "a",
	} {
		if got := names(marked(analyze(t, source)).Captured); got != want {
			t.Errorf("%s captures %q, want %q", source, got, want)
		}
	}
}

func TestModuleVariablesAndWhatReachesThem(t *testing.T) {
	a := analyze(t, `
		var laps = 0, far = 1, twice = far * 2, hits, idle;
		function lap() { laps++ }
		var Base = class { hit() { hits++ } }, Game = class extends Base {}, game = new Game();
		if (far) { var [late] = []; let local }
		add(() => mark(lap(), game.hit(), twice))`)
	if got, want := names(a.Variables), "Base Game far game hits idle lap laps late twice"; got != want {
		t.Errorf("the variables are %q, want %q", got, want)
	}
	if got, want := names(Reachable(marked(a).Uses)), "Base Game game hits lap laps twice"; got != want {
		t.Errorf("the function reaches %q, want %q", got, want)
	}
	if !slices.Equal(a.Globals, []string{"add", "mark"}) {
		t.Errorf("the globals are %q", a.Globals)
	}
}
