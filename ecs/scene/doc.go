// Package scene holds the built-in components, which give entities a place and a
// look, and the files that describe entities: scenes and prefabs.
//
// World units have x to the right, y up, and the origin in the middle. A sim never
// sees the terminal's size: the World panel fits the [Camera]'s view into it.
//
//   - Place an entity: [Transform], [WorldTransform], [Velocity].
//   - Show it: [Sprite], [Text], [ProgressBar], [Camera].
//   - Spawn it from a file: [Prefabs], [Load]. Write it to one: [Save].
package scene
