import { Transform, defineComponent, defineEvent, defineRelation, defineResource, defineState, defineTag } from 'esengine';

/** Each state is always just one of its values, and starts as the first. */
export const Game = defineState('Game', ['playing', 'over']);
export const Turn = defineState('Turn', ['hero', 'monsters']);

/** A place on the floor. What has one gets a Transform too, without asking for it. */
export const Tile = defineComponent('Tile', { x: 0, y: 0 }, { requires: [Transform] });
export const Wall = defineTag('Wall');
export const Stairs = defineTag('Stairs');

export const Hero = defineTag('Hero');
export const Monster = defineComponent('Monster', { sight: 5 });
export const Health = defineComponent('Health', { value: 10, max: 10 });
/** What a creature's bare hands, or a weapon, can do. */
export const Attack = defineComponent('Attack', { damage: 1 });
export const Dead = defineTag('Dead');

export const Item = defineTag('Item');
export const Armour = defineComponent('Armour', { blocks: 1, blowsLeft: 10 });
export const Potion = defineComponent('Potion', { heals: 15 });
export const Amulet = defineTag('Amulet');

/** From an item to whoever carries it. An inventory is just this, read from the other end. */
export const CarriedBy = defineRelation('CarriedBy', { exclusive: true, onTargetDespawn: 'despawn' });
/** From a creature to its equipment. Linking a new piece lets go of the old one. */
export const Wields = defineRelation('Wields', { exclusive: true });
export const Wears = defineRelation('Wears', { exclusive: true });

/** Triggered for a creature's armour, from where it bubbles up to the creature. */
export const Hit = defineEvent<{ damage: number; by: string }>('Hit');
/** Triggered for an item that its carrier uses. */
export const Use = defineEvent<void>('Use');

export const Quest = defineResource({ depth: 0, news: [] as string[] });

/** Adds to what the bottom line says of this turn. */
export function tell(quest: { get(): { news: string[] } }, words: string): void {
    quest.get().news.push(words);
    console.log(words);
}
