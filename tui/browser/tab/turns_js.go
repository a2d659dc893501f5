package tab

import (
	"errors"
	"os"
	"slices"
)

// A program that is stuck can tell the page nothing more. So the page is told of each turn of a script before it runs.

type turn struct{ digest, who string }

var (
	// running holds the turns that have begun and are not waiting. There can be several,
	// since the garbage collector changes goroutines. The last is the one that the page knows.
	running []*turn
	told    *turn
)

// stuckScript is the digest of a script that has made the page restart the program.
var stuckScript = os.Getenv("ECS_SANDBOX_STUCK")

var errStuck = errors.New("this script got stuck in one operation that cannot be stopped, so it does not run until you change it. " +
	"Is an array, a string or a BigInt huge?")

// BeginTurn is the OnTurn of a script's options.
func BeginTurn(digest, who string) (end func(), err error) {
	if digest == stuckScript {
		return nil, errStuck
	}
	t := &turn{digest, who}
	t.begin()
	return t.end, nil
}

func (t *turn) begin() {
	running = append(running, t)
	tellTurn()
}

func (t *turn) end() {
	running = slices.DeleteFunc(running, func(other *turn) bool { return other == t })
	tellTurn()
}

func tellTurn() {
	if len(running) > 0 && running[len(running)-1] != told {
		told = running[len(running)-1]
		page.Call("noteTurn", told.digest, told.who)
	}
}

// outsideTurn keeps a script that only waits from being blamed for one that is stuck.
func outsideTurn(wait func()) {
	if len(running) == 0 {
		wait()
		return
	}
	t := running[len(running)-1]
	t.end()
	wait()
	t.begin()
}
