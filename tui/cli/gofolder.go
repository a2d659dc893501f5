package cli

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/gofolder"
)

// Building a Go program runs its code. So this is the only file that starts a build, and
// it is given only the word that the user has typed as the SIM.

// isGoFolder reports whether a typed word names a Go program that has yet to be built.
func (p *program) isGoFolder(word string) bool {
	return p.child == nil && !slices.Contains(p.simNames(), word) && script.IsGoFolder(word)
}

// isOwnFolder reports whether a typed word names the folder that this program has been built from.
func (p *program) isOwnFolder(word string) bool { return p.child != nil && word == p.child.Word }

// becomeGoProgram leaves the whole command to the program in a folder, and exits as that does.
func (p *program) becomeGoProgram(word string) {
	ctx, stop := signal.NotifyContext(context.Background(), crash.EndSignals()...)
	defer stop()
	ending, err := p.runGoProgram(ctx, word)
	if err != nil {
		ending.Status = p.finish(err)
	}
	p.restoreConsoles()
	ending.Exit()
}

func (p *program) runGoProgram(ctx context.Context, word string) (crash.Ending, error) {
	name := word
	if filepath.Clean(word) == "." {
		name = "this folder"
	}
	p.stderr.printStyled(p.stderr.muted("Building " + name + "…"))
	if err := p.flush(); err != nil {
		return crash.Ending{}, err
	}
	crash.SetResumeCommand(p.name + " resume " + shellWord(word))
	ending, err := gofolder.Parent{Name: p.name, Word: word, WorkInit: workInit()}.Run(ctx)
	if errors.Is(err, context.Canceled) {
		err = &interruption{}
	}
	return ending, err
}

// joinParent checks whether another program has built this one. Hints then name that program, which the user has typed.
func (p *program) joinParent() {
	if p.child = gofolder.TakeChild(); p.child != nil {
		crash.JoinWatcher()
		p.name = p.child.ParentName
		crash.SetResumeCommand(p.name + " resume " + shellWord(p.child.Word))
	}
}

// ownFolder returns an argument for a hint, such as " mine", or "" if this program was not built from a folder.
func (p *program) ownFolder() string {
	if p.child == nil {
		return ""
	}
	return " " + shellWord(p.child.Word)
}

// chooseInFolder is the error of a command that needs one sim, where a folder's program has several.
func (p *program) chooseInFolder(command ...string) error {
	if len(p.sims) == 0 {
		return fmt.Errorf("the program in %s passes no sim to cli.Main", p.child.Word)
	}
	return wrongCall("%s has the sims %s. Choose one with the program itself, as in `go run -C%s . %s`",
		p.child.Word, strings.Join(p.simNames(), ", "), p.ownFolder(), strings.Join(append(command, shellWord(p.sims[0].Name)), " "))
}
