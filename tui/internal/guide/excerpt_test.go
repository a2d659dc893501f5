package guide

import "testing"

func TestAStatementEndsWhereItsIndentationDoes(t *testing.T) {
	const code = "a();\nb(() => {\n  c(\n    1);\n\n  d();\n}, [\n]);\n\ne();"
	for line, want := range map[int]string{0: "", 1: "a();", 2: "b(() => {\n  c(\n    1);\n\n  d();\n}, [\n]);", 3: "  c(\n    1);", 10: "e();", 11: ""} {
		if got := statementAt(code, line); got != want {
			t.Errorf("line %d gave %q, want %q", line, got, want)
		}
	}
}
