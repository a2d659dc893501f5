package bundle

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// This file has the checks that a source must pass before esbuild reads it.

func checkEncoding(file, text string) []api.Message {
	if offset, found := userfile.FirstInvalidByte([]byte(text)); found {
		return problemAt(file, text, offset, userfile.NotUTF8)
	}
	return nil
}

// These limits keep the parsers, which are recursive, from using up Go's stack.
const (
	maxNesting = 1000
	// maxOperators bounds one expression, which can nest without brackets: !!!x, a ? b : c ? d : e.
	maxOperators = 20_000
)

// checkNesting also counts brackets in strings and comments. The limits are high enough for that.
func checkNesting(file, text string) []api.Message {
	depth, operators := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(0, depth-1)
		case ';', ',':
			operators = 0
		case '!', '~', '?', '=', '+', '-', '*', '&', '|', '<', '.':
			operators++
		}
		problem := ""
		switch {
		case depth > maxNesting:
			problem = fmt.Sprintf("brackets nest more than %d deep here, which is the limit", maxNesting)
		case operators > maxOperators:
			problem = fmt.Sprintf("more than %d operators follow one another here without a comma or a semicolon, which is the limit", maxOperators)
		default:
			continue
		}
		return problemAt(file, text, i, problem)
	}
	return nil
}

// problemAt returns a problem at an offset in a file, in the form of esbuild's own errors.
func problemAt(file, text string, offset int, problem string) []api.Message {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return []api.Message{{Text: problem, Location: &api.Location{
		File: file, Namespace: projectSpace, Line: 1 + strings.Count(before, "\n"), Column: len(line), LineText: line,
	}}}
}

var (
	engineImport = regexp.MustCompile(`(?m)^\s*import\s*\{([^}]*)\}\s*from\s*['"]esengine(?:/\w+)?['"]`)
	// missingValue matches the import of one of Estella's values that the sandbox does not have.
	missingValue = regexp.MustCompile(`(?:^|,)\s*(Physics(?:Plugin|Events)?|RigidBody|[A-Z][a-z]+Collider|Audio(?:Source|Listener|Plugin)?|Tween)\b`)
)

// checkImports reports such a value if it is imported and never used. esbuild would take
// it for a type and drop the import silently.
func checkImports(file, text string) []api.Message {
	for _, statement := range engineImport.FindAllStringSubmatchIndex(text, -1) {
		names := text[statement[2]:statement[3]]
		for _, match := range missingValue.FindAllStringSubmatchIndex(names, -1) {
			name, renamed := names[match[2]:match[3]], strings.HasPrefix(strings.TrimSpace(names[match[3]:]), "as")
			if !renamed && strings.Count(text, name) == 1 {
				return problemAt(file, text, statement[2]+match[2], noSuchExport(name))
			}
		}
	}
	return nil
}
