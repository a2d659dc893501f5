package main

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTable(t *testing.T) {
	const output = `goos: linux
BenchmarkRatioRowLoop/two_components-2   	 100	 1200 ns/op	 1.600 at-most	 1.254 ratio
BenchmarkRatioHash                       	 100	 1200 ns/op	 3.000 ratio
BenchmarkRatioObservers-2                	 100	 1200 ns/op	 9.000 guard	 6.500 ratio
BenchmarkRatioWithoutOne-2               	 100	 1200 ns/op
`
	var table strings.Builder
	if !writeTable(&table, output) {
		t.Error("a target that is met counts as missed")
	}
	if writeTable(&table, "BenchmarkRatioCores-16 1 5 ns/op 1.6 at-least 1.5 ratio") {
		t.Error("a target that is missed counts as met")
	}
	got := strings.Join(strings.Fields(table.String()), " ")
	for _, want := range []string{"| row loop: two components | 1.25× | ≤ 1.6× | | hash | 3.00× | | | observers | 6.50× | guard ≤ 9× | | Work", "| cores | 1.50× | ≥ 1.6× missed |"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, &table)
		}
	}
}

func TestOnlyPackagesWithRowsAreMeasured(t *testing.T) {
	row := &fstest.MapFile{Data: []byte("package p\nfunc " + prefix + "Loop(")}
	packages, err := packagesWithRows(fstest.MapFS{"a/b/x_test.go": row, "a/b/y_test.go": row, "a/z_test.go": {}, "c/x.go": row})
	if err != nil || !slices.Equal(packages, []string{"./a/b"}) {
		t.Error(packages, err)
	}
}
