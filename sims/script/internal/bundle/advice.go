package bundle

import (
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"
)

// ownSources collects the scripts that the user has written, as esbuild loads them from several goroutines.
type ownSources struct {
	mutex sync.Mutex
	texts map[string]string
}

func (o *ownSources) add(path, text string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if !InPackage(path) && loaderOf(path) != api.LoaderJSON {
		o.texts[path] = text
	}
}

// An adviser looks for slips in the sources, once it is asked.
type adviser struct {
	script func() *advice.Script
	// Slips returns what is suspicious in a program that has compiled.
	Slips func() []advice.Slip
}

func newAdviser(own *ownSources, options Options, files Files) adviser {
	script := sync.OnceValue(func() *advice.Script {
		delete(own.texts, options.Withheld) // Advice would repeat its code.
		return advice.Read(own.texts, options.Engine, files.Exists)
	})
	return adviser{script, sync.OnceValue(func() []advice.Slip { return script().Review() })}
}

// ExplainThrow rewords an error or a warning of the running program for a learner. It may name a better place.
func (p *Program) ExplainThrow(at trace.Source, message string) advice.Slip {
	return p.script().ExplainThrow(advice.Slip{Source: at, Text: message})
}

// Mark returns the line of a place with a mark under it, as [trace.Note.Quote] has it, or "".
func (p *Program) Mark(at trace.Source) string {
	if at.File == p.withheld || loaderOf(at.File) == api.LoaderNone {
		return ""
	}
	return advice.Quote(p.lineOf(at.File, at.Line).characters, at.Column)
}
