package reference_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

const declarations = `// About the file.
declare module 'esengine' {
    // ---- Values. They are small.

    /** A point. */
    export interface Vec2 { x: number; y: number }
    const kind: unique symbol;
    export interface Mode<V> extends Def<{ readonly current: V }> { readonly [kind]: 'mode' }
    export type Binding =
        | { kind: 'key'; code: string }
        | { kind: 'none' };

    // ---- Systems

    export enum Schedule {
        First, Fixed = 10,
    }
    /** Makes a system. */
    export function define(
        run: () => void,
    ): System;
    export interface Text {
        // Not a doc.
        /** Says it. */
        say(at: { x: number; y: number }): this;
        say(): this;
        readonly size?: number;
    }
    export const Text: Def<{
        load(): void;
    }>;
    export {};
}

interface Console {
    log(): void;
}
`

func TestParse(t *testing.T) {
	want := []reference.Entry{
		{Name: "Vec2", Section: "Values", Signature: "interface Vec2", Doc: "A point.", IsType: true},
		{Name: "x", Owner: "Vec2", Section: "Values", Signature: "x: number"},
		{Name: "y", Owner: "Vec2", Section: "Values", Signature: "y: number"},
		{Name: "Mode", Section: "Values", Signature: "interface Mode<V> extends Def<{ readonly current: V }>", IsType: true},
		{Name: "Binding", Section: "Values", Signature: "type Binding = { kind: 'key'; code: string } | { kind: 'none' }", IsType: true},
		{Name: "Schedule", Section: "Systems", Signature: "enum Schedule"},
		{Name: "First", Owner: "Schedule", Section: "Systems", Signature: "First"},
		{Name: "Fixed", Owner: "Schedule", Section: "Systems", Signature: "Fixed = 10"},
		{Name: "define", Section: "Systems", Signature: "function define(run: () => void): System", Doc: "Makes a system."},
		{Name: "Text", Section: "Systems", Signature: "interface Text", IsType: true},
		{Name: "say", Owner: "Text", Section: "Systems", Signature: "say(at: { x: number; y: number }): this", Doc: "Says it."},
		{Name: "say", Owner: "Text", Section: "Systems", Signature: "say(): this"},
		{Name: "size", Owner: "Text", Section: "Systems", Signature: "readonly size?: number"},
		{Name: "Text", Section: "Systems", Signature: "const Text: Def<{ load(): void }>"},
	}
	if diff := cmp.Diff(want, reference.Parse(declarations)); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}
}
