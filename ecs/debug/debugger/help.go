package debugger

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
)

const aboutExpressions = `An entity is Player, entity("Health Bar") or 9v1. A value is
Player.Transform.position.x, and a resource Score.value. A script's module variable
is variable("laps"). count("Enemy") counts the entities that have a component.`

// help lists the forms of one command, or of all if the topic is empty.
func help(topic string) string {
	var rows table
	for usage, does := range syntax.Forms(topic) {
		rows.add(usage, does)
	}
	text := rows.String()
	if strings.Contains(text, "EXPR") || strings.Contains(text, "PATH") || strings.Contains(text, "ENTITY") {
		text += "\n\n" + aboutExpressions
	}
	if topic != "" && strings.Contains(text, "EXPR") {
		text += "\nFunctions: " + strings.Join(expression.Functions(), ", ") + "."
	}
	return text
}
