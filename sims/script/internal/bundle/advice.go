package bundle

import (
	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"
)

// readForAdvice reads the scripts that the user has written. It leaves out a withheld one, since advice would repeat its code.
func (p *Program) readForAdvice() *advice.Script {
	texts := p.files.Texts(func(path string) bool {
		return (loaderOf(path) == api.LoaderTS || loaderOf(path) == api.LoaderJS) && !InPackage(path) && path != p.options.Withheld
	})
	return advice.Read(texts, p.options.Engine, p.files.Exists)
}

// ExplainThrow rewords an error or a warning of the running program for a learner. It may name a better place.
func (p *Program) ExplainThrow(at trace.Source, message string) advice.Slip {
	return p.script().ExplainThrow(advice.Slip{Source: at, Text: message})
}

// Mark returns the line of a place with a mark under it, as [trace.Note.Quote] has it, or "".
func (p *Program) Mark(at trace.Source) string {
	if at.File == p.options.Withheld || loaderOf(at.File) == api.LoaderNone {
		return ""
	}
	return advice.Quote(p.lineOf(at.File, at.Line).characters, at.Column)
}
