package ecs

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Log lets a system write lines to the Events panel, or to standard output in a
// run without a terminal. Use it in place of fmt.Println, which would garble the
// screen and repeat itself whenever the debugger goes over history again.
type Log struct{ app *core.App }

// Printf writes one line.
func (l Log) Printf(format string, args ...any) {
	l.app.Tell(trace.Note{Kind: trace.Logged, Text: fmt.Sprintf(format, args...)})
}

func (l *Log) bind(b binding) {
	l.app = b.app
	b.system.Declare(core.Param{Kind: "Log"})
}
