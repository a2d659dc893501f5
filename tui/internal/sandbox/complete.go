package sandbox

import "strings"

// complete first fills in what all the completions share, and then goes round them.
func (p *prompt) complete(console func(string) []string, forwards bool) {
	typed := p.field.Value()
	p.untouched = false
	if len(p.offers) > 1 {
		p.offered++
		if !forwards {
			p.offered = max(p.offered, 1) - 2 + len(p.offers)
		}
		p.offered %= len(p.offers)
		p.set(p.offers[p.offered])
		return
	}
	p.offered = -1
	if p.console {
		p.offers = console(typed)
	} else {
		p.offers = choicesFor(typed, p.Choices)
	}
	if shared := sharedStart(p.offers); len(shared) >= len(typed) {
		p.set(shared)
	}
}

// choicesFor completes the last word of a line.
func choicesFor(line string, choices []string) (lines []string) {
	start := strings.LastIndexAny(line, " ,") + 1
	for _, choice := range choices {
		if strings.HasPrefix(strings.ToLower(choice), strings.ToLower(line[start:])) {
			lines = append(lines, line[:start]+choice)
		}
	}
	return lines
}

func sharedStart(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	shared := []rune(lines[0])
	for _, line := range lines {
		for !strings.HasPrefix(line, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	return string(shared)
}
