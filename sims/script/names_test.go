package script_test

import "testing"

func TestNamesThatTwoFilesShareStayAsWritten(t *testing.T) {
	const declarations = `
		class Foo { static title = this.name; } class Self { copy() { return new Self(); } }
		function helper() {} const arrow = () => {};
		function make() { class Foo {} return new Foo(); }
		console.log(new Foo(), Foo.title, new Self().copy(), helper, arrow, make());`
	const line = "Foo {} Foo Self {} [Function: helper] [Function: arrow] Foo {}"
	run(t, "import './other';"+declarations, "other.ts", declarations).wantLog(line, line)
}
