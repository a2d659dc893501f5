package bundle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// This file has the checks that a source must pass before esbuild reads it.

// checkSource returns the first problem of a source, in the form of esbuild's own errors.
func checkSource(file, text string) []api.Message {
	if offset, found := userfile.FirstInvalidByte([]byte(text)); found {
		return problemAt(file, text, offset, userfile.NotUTF8)
	}
	code := tokens.Code(text)
	for _, check := range []func([]tokens.Token) (int, string){checkNesting, checkImports} {
		if offset, problem := check(code); problem != "" {
			return problemAt(file, text, offset, problem)
		}
	}
	return nil
}

// These limits keep the parsers, which are recursive, from using up Go's stack.
const (
	maxNesting = 1000
	// maxOperators bounds one expression, which can nest without brackets: !!!x, a ? b : c ? d : e.
	maxOperators = 20_000
)

func checkNesting(code []tokens.Token) (offset int, problem string) {
	depth, operators := 0, 0
	for _, token := range code {
		// A piece of a template, such as }, ${, can close one brace and open the next.
		if strings.ContainsAny(token.Text[:1], ")]}") {
			depth = max(0, depth-1)
		}
		switch {
		case token.Text == "(" || token.Text == "[" || strings.HasSuffix(token.Text, "{"):
			depth++
		case token.Text == ";" || token.Text == ",":
			operators = 0
		case token.Kind == tokens.Sign && strings.ContainsAny(token.Text, "!~?=+-*&|<."):
			operators++
		}
		switch {
		case depth > maxNesting:
			return token.Offset, fmt.Sprintf("brackets nest more than %d deep here, which is the limit", maxNesting)
		case operators > maxOperators:
			return token.Offset, fmt.Sprintf("more than %d operators follow one another here without a comma or a semicolon, which is the limit", maxOperators)
		}
	}
	return 0, ""
}

func problemAt(file, text string, offset int, problem string) []api.Message {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return []api.Message{{Text: problem, Location: &api.Location{
		File: file, Namespace: projectSpace, Line: 1 + strings.Count(before, "\n"), Column: len(line), LineText: line,
	}}}
}

var (
	engineName = regexp.MustCompile(`^['"]esengine(/\w+)?['"]$`)
	// missingValue matches those of Estella's values that the sandbox does not have.
	missingValue = regexp.MustCompile(`^(Physics(Plugin|Events)?|RigidBody|[A-Z][a-z]+Collider|Audio(Source|Listener|Plugin)?|Tween)$`)
)

// checkImports reports such a value if it is imported and never used. esbuild would take
// it for a type and drop the import silently.
func checkImports(code []tokens.Token) (offset int, problem string) {
	for i := range code {
		if wordAt(code, i) != "import" {
			continue
		}
		names := inBraces(code, i+1)
		if !engineName.MatchString(wordAt(code, i+len(names)+4)) { // import { names } from 'esengine'
			continue
		}
		for j, name := range names {
			isAlone := slices.Contains([]string{"", ","}, wordAt(names, j-1)) && wordAt(names, j+1) != "as"
			isUse := func(other tokens.Token) bool { return other.Text == name.Text && other != name }
			if isAlone && missingValue.MatchString(name.Text) && !slices.ContainsFunc(code, isUse) {
				return name.Offset, noSuchExport(name.Text)
			}
		}
	}
	return 0, ""
}

// wordAt returns "" for an index outside the code.
func wordAt(code []tokens.Token, i int) string {
	if i < 0 || i >= len(code) {
		return ""
	}
	return code[i].Text
}

// inBraces returns what stands between the brace at an index and the next brace. Without a brace there, it returns nil.
func inBraces(code []tokens.Token, open int) []tokens.Token {
	if wordAt(code, open) != "{" {
		return nil
	}
	length := slices.IndexFunc(code[open+1:], func(token tokens.Token) bool { return token.Text == "{" || token.Text == "}" })
	return code[open+1 : open+1+max(0, length)]
}
