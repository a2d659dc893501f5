package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedQueriesAreUpToDate(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../query_arities.go")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		t.Error("query_arities.go differs from its template: run go generate ./ecs")
	}
}
