package bundle

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"
)

// At returns an error that starts with its place, as a compiler's does, and quotes the line.
func (p *Program) At(source trace.Source, err error) error {
	if source.File == "" {
		return err
	}
	place := fmt.Sprintf("%s:%d:%d", source.File, source.Line, source.Column)
	return &trace.Failure{Err: fmt.Errorf("%s: %w%s", place, err, trace.Quoted("", p.Mark(source))), Source: source, Reason: err.Error()}
}

const maxErrors = 5

var (
	missingExport = regexp.MustCompile(`^No matching export in "builtin:esengine" for import "(.*)"|^Import "(.*)" will always be undefined.*"builtin:esengine"`)
	namespaces    = strings.NewReplacer(`"`+projectSpace+":", `"`, `"`+builtinSpace+":", `"`)
)

// explainRefusals rewords esbuild's errors for someone who has never heard of esbuild.
func (p *Program) explainRefusals(messages []api.Message, exports []string) error {
	var all []error
	for _, message := range messages[:min(len(messages), maxErrors)] {
		text := namespaces.Replace(message.Text)
		if match := missingExport.FindStringSubmatch(message.Text); match != nil {
			name := match[1] + match[2]
			text = noSuchExport(name) + english.SuggestNear(name, exports)
		}
		slip := p.script().ExplainRefusal(advice.Slip{Source: sourceOf(message.Location), Text: text})
		all = append(all, p.At(slip.Source, errors.New(slip.Text)))
	}
	if more := len(messages) - maxErrors; more > 0 {
		all = append(all, fmt.Errorf("and %d more errors", more))
	}
	return errors.Join(all...)
}

func noSuchExport(export string) string {
	return fmt.Sprintf("esengine has no %q here: the sandbox has Estella's ECS, without physics, audio, tweens and the like.", export)
}

func sourceOf(location *api.Location) trace.Source {
	if location == nil {
		return trace.Source{}
	}
	file, ok := strings.CutPrefix(location.File, projectSpace+":")
	if !ok {
		return trace.Source{}
	}
	before := location.LineText[:min(location.Column, len(location.LineText))]
	return trace.Source{File: file, Line: location.Line, Column: utf8.RuneCountInString(before) + 1}
}
