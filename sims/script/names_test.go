package script_test

import (
	"strings"
	"testing"
)

func TestNamesThatTwoFilesShareStayAsWritten(t *testing.T) {
	const declarations = `
		class Foo { static title = this.name; } class Self { copy() { return new Self(); } }
		function helper() {} const arrow = () => {};
		function make() { class Foo {} return new Foo(); }
		console.log(new Foo(), Foo.title, new Self().copy(), helper, arrow, make());`
	const line = "Foo {} Foo Self {} [Function: helper] [Function: arrow] Foo {}"
	run(t, "import './other';"+declarations, "other.ts", declarations).wantLog(line, line)
}

func TestAStackHasTheNamesOfTheSource(t *testing.T) {
	s := run(t, `import './other';
		function add() { const step = () => { throw new Error('fell'); }; step(); }
		const box = { add2() { add(); } };
		once([], function begin() { box.add2(); });`,
		"other.ts", "export const add = () => {}, step = () => {}; Object.assign({}, [add, step]);")
	var names []string
	for _, call := range s.failures[0].Stack.Calls() {
		names = append(names, call.Function)
	}
	if got := strings.Join(names, " "); got != "step add add2 begin" {
		t.Errorf("the calls are %s", got)
	}
}
