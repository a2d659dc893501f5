package syntax

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An offer returns what can follow a command and some more words. typed is the
// beginning of what is wanted.
type offer = func(w *inspect.World, words []string, typed string) []string

// unfinished matches the name or path at the end of a line.
var unfinished = regexp.MustCompile(`(\w+\("[^"]*"\)|\w+\("[^"]*"?$|\[[^\]]*\]|[\pL\d_.:#])*$`)

// Complete returns the lines that a line could become by finishing its last word.
func Complete(w *inspect.World, text string) (lines []string) {
	if len(text) > maxLine {
		return nil
	}
	typed := unfinished.FindString(text)
	if !strings.Contains(strings.TrimLeft(text, " "), " ") {
		typed = strings.TrimLeft(text, " ")
	}
	before := strings.TrimSuffix(text, typed)
	var words []string
	for in := newLine(before); !in.ended(); in.skip(',') {
		words = append(words, strings.ToLower(in.word().text))
	}
	var choices []string
	if len(words) == 0 || len(words) == 1 && words[0] == "help" {
		choices = commandNames()
	} else if command := newLine(words[0]).commandName(span{text: words[0]}); command.offers != nil {
		choices = command.offers(w, words[1:], typed)
	}
	for _, choice := range choices {
		if strings.HasPrefix(strings.ToLower(choice), strings.ToLower(typed)) {
			lines = append(lines, before+english.SafeLines(choice))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// inTurn gives each word after the command its own offer. The last one also serves all further words.
func inTurn(offers ...offer) offer {
	return func(w *inspect.World, words []string, typed string) []string {
		return offers[min(len(words), len(offers)-1)](w, words, typed)
	}
}

// once is for a command that takes a single word.
func once(first offer) offer { return inTurn(first, offerNothing) }

func oneOf(choices ...string) offer {
	return func(*inspect.World, []string, string) []string { return choices }
}

var (
	offerNothing = oneOf()
	offerSide    = oneOf("before", "after")
	offerGoto    = inTurn(offerNothing, offerSide, offerSystems, offerNothing)
	offerMove    = inTurn(offerSystems, offerSide, offerSystems, offerNothing)
	offerLink    = inTurn(offerPath, offerRelations, offerPath)
)

func offerSystems(w *inspect.World, _ []string, _ string) (labels []string) {
	for _, system := range slices.Concat(w.Systems(), w.Observers()) {
		labels = append(labels, expression.Quoted(system.Label), expression.Quoted(system.Title()))
	}
	return labels
}

func offerSystemsAndSets(w *inspect.World, words []string, typed string) []string {
	return append(offerSystems(w, words, typed), english.Words(w.Sets(), expression.Quoted)...)
}

func offerEvents(w *inspect.World, _ []string, _ string) []string { return w.KnownEvents() }

func offerKeys(*inspect.World, []string, string) []string { return keycode.All() }

func offerRelations(w *inspect.World, _ []string, _ string) []string {
	return expression.RelationNames(w)
}

func offerComponents(w *inspect.World, _ []string, _ string) []string { return w.KnownComponents() }

func offerState(w *inspect.World, words []string, _ string) (choices []string) {
	for _, state := range w.States() {
		if len(words) == 0 {
			choices = append(choices, state.Name)
		} else if len(words) == 1 && strings.EqualFold(words[0], state.Name) {
			return state.Values
		}
	}
	return choices
}

func offerCompare(w *inspect.World, words []string, typed string) []string {
	switch {
	case len(words) == 0:
		return compareKinds
	case words[0] == "swap" && len(words) < 3:
		return offerSystems(w, words, typed)
	}
	return nil
}

func offerBreak(w *inspect.World, words []string, typed string) []string {
	switch {
	case len(words) == 0 && w.HasLines():
		return slices.Concat(offerSystemsAndSets(w, words, typed), breakKinds, []string{"line"})
	case len(words) == 0:
		return append(offerSystemsAndSets(w, words, typed), breakKinds...)
	case slices.Contains(words, "when") || slices.Contains(words, "where"):
		return offerPath(w, nil, typed)
	case words[0] == "line" && len(words) == 1:
		return english.Words(w.ScriptFiles(), func(file string) string { return w.SpellFile(file) + ":" })
	case words[0] == "event" && len(words) == 1:
		return w.KnownEvents()
	case words[0] == "event":
		return []string{"where"}
	case words[0] != "error":
		return []string{"when"}
	}
	return nil
}

func offerPath(w *inspect.World, _ []string, typed string) (choices []string) {
	if dot := strings.LastIndexByte(typed, '.'); dot > 0 && strings.Count(typed[:dot], `"`)%2 == 0 {
		return offerFields(w, typed[:dot])
	}
	if function, _, _ := strings.Cut(typed, `("`); function == "count" || function == "entities" {
		for _, name := range w.KnownComponents() {
			choices = append(choices, function+"("+value.OfText(name).String()+")")
		}
	}
	for _, name := range expression.EntityNames(w) {
		choices = append(choices, w.Spell(inspect.Path{Entity: w.Find(name)}))
	}
	for _, name := range w.Resources() {
		choices = append(choices, w.Spell(inspect.Path{Name: name}))
	}
	for _, variable := range w.Variables() {
		choices = append(choices, w.Spell(variable.Path()))
		if !strings.Contains(variable.Name, ":") {
			choices = append(choices, variable.Name)
		}
	}
	return choices
}

func offerLocalsAndPaths(w *inspect.World, words []string, typed string) []string {
	choices := offerPath(w, words, typed)
	if line := w.Line(); line != nil {
		choices = append(choices, line.LocalNames()...)
	}
	return choices
}

func offerFields(w *inspect.World, owner string) (choices []string) {
	compiled, err := expression.Compile(owner)
	if err != nil {
		return nil
	}
	compiled.SeeLocals()
	v, _ := compiled.Show(w)
	names := v.Names()
	if e := v.Entity(); w.Valid(e) {
		names = append(w.Components(e), expression.RelationNames(w)...)
	}
	for _, name := range names {
		choices = append(choices, owner+"."+name)
	}
	return choices
}
