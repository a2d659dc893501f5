package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/console"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Reply is what a console line has to say: plain text, without a last line break.
//
//	struct {
//		Answer string // what was asked for
//		News   string // movement, and confirmations of stops and edits
//	}
type Reply = console.Reply

// Exec carries out a console line, such as "why Player.Transform.position.x"; the
// line "help" lists them. A wrong line changes nothing, and its error is a message
// followed by two lines that point at the place.
func (t *Timeline) Exec(ctx context.Context, line string) (Reply, error) {
	return t.console.Exec(ctx, line)
}

// Complete returns the lines that a console line could become by finishing its last word.
func (t *Timeline) Complete(line string) []string { return t.console.Complete(line) }

// Eval returns the value of a console expression, such as `count("Enemy") * 2`.
func (t *Timeline) Eval(source string) (inspect.Value, error) {
	compiled, err := expression.Compile(source)
	if err != nil {
		return inspect.Value{}, err
	}
	return compiled.Eval(t.World())
}
