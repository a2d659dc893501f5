package inspect

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/suggest"

// Suggest ends an error about an unknown name: it returns ` Did you mean "walk"?`
// for the nearest choice, or nothing when there are no choices.
func Suggest(name string, choices []string) string { return suggest.Sentence(name, choices) }

// SuggestNear is [Suggest] for a name that may be no typing error. It returns
// nothing unless a choice differs by only a letter or two.
func SuggestNear(name string, choices []string) string { return suggest.Near(name, choices) }
