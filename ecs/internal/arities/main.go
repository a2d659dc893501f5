// Command arities writes the queries of package ecs, one for each number of components.
package main

import (
	"bytes"
	_ "embed"
	"go/format"
	"log"
	"os"
	"strings"
	"text/template"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

//go:embed query.tmpl
var text string

// An arity is the type parameters of one query.
type arity []string

func (a arity) String() string { return strings.Join(a, ", ") }

func generate() ([]byte, error) {
	var arities []arity
	for n := range core.MaxTypedTerms {
		arities = append(arities, strings.Split("ABCDEFGHIJ"[:n+1], ""))
	}
	var source bytes.Buffer
	if err := template.Must(template.New("").Funcs(template.FuncMap{"lower": strings.ToLower}).Parse(text)).Execute(&source, arities); err != nil {
		return nil, err
	}
	return format.Source(source.Bytes())
}

func main() {
	source, err := generate()
	if err == nil {
		err = os.WriteFile("query_arities.go", source, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
