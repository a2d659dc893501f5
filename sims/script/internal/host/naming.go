package host

import (
	"math"
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// annotation matches ": Type". It takes a comma only inside brackets, so that "{ hp: 3 }, Run = " does not name hp.
const annotation = `:(?:[^=(){}<>,]|<[^=()]*>|\{[^=()]*\})+`

// variable matches the start of a line such as "export const Score = ".
var variable = regexp.MustCompile(`([\pL_$][\pL\d_$]*)\s*(?:` + annotation + `)?=\s*(?:[\w$]+\.)?$`)

// variableAt returns the variable that gets the result of the call at a place, or "".
func (js *interpreter) variableAt(at trace.Source) string {
	const maxDeclaration = 300 // The pattern is slow on a long line.
	before, _ := js.program.Line(at)
	if !strings.Contains(before, "=") {
		return ""
	}
	if match := variable.FindStringSubmatch(before[max(0, len(before)-maxDeclaration):]); match != nil {
		return match[1]
	}
	return ""
}

// variableAtOrAbove is variableAt, but also for a call that starts the line after its variable.
func (js *interpreter) variableAtOrAbove(at trace.Source) string {
	if before, _ := js.program.Line(at); strings.TrimSpace(before) == "" {
		at.Line, at.Column = at.Line-1, math.MaxInt
	}
	return js.variableAt(at)
}
