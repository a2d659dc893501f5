import { type CommandsInstance, type Entity, type EntityCommands, Sprite, color } from 'esengine';
import { Amulet, Armour, Attack, CarriedBy, Health, Hero, Item, Monster, Potion, Stairs, Tile, Use, Wall } from './components';

export const TILE = 40;

/** The hero arrives at the @. Any other sign is one of those below. */
export const LEVELS = [[
    '###################',
    '#     #   r   #  !#',
    '# @ / #       #   #',
    '#         #       #',
    '### ####  #  g#####',
    '#  r   #  #       #',
    '# [  ! #     r  > #',
    '###################',
], [
    '###################',
    '# >  g   #  r   ! #',
    '#   ###  #  ###   #',
    '# k  !#     #P  g #',
    '###  ##  r  ##  ###',
    '#  r     #        #',
    '# !   g  #  r   @ #',
    '###################',
], [
    '###################',
    '#@   #  g    #  ! #',
    '#  ! #  # #  #    #',
    '#  r         k  T #',
    '#    #  # #  #    #',
    '######   k   #  * #',
    '#! r         #    #',
    '###################',
]];

export const WIDTH = LEVELS[0][0].length, HEIGHT = LEVELS[0].length;

const STEEL = color(0.6, 0.85, 1), LEATHER = color(0.85, 0.6, 0.35), GOLD = color(1, 0.85, 0.35);
const GREEN = color(0.45, 0.85, 0.45), RED = color(1, 0.4, 0.45), PINK = color(1, 0.55, 0.85);

const item = (commands: CommandsInstance, name: string, glyph: string, tint = STEEL) =>
    commands.spawn(name).insert(Item).insert(Sprite, { glyph, color: tint, layer: 1 });

const creature = (commands: CommandsInstance, name: string, glyph: string, health: number, damage: number, tint = GREEN) =>
    commands.spawn(name).insert(Health, { value: health, max: health }).insert(Attack, { damage })
        .insert(Sprite, { glyph, color: tint, layer: 2, size: { x: TILE, y: TILE } });

const dagger = (commands: CommandsInstance) => item(commands, 'Dagger', '/').insert(Attack, { damage: 3 });
const leather = (commands: CommandsInstance) => item(commands, 'Leather', '[', LEATHER).insert(Armour, { blocks: 1, blowsLeft: 12 });
const mail = (commands: CommandsInstance) => item(commands, 'Mail', '[').insert(Armour, { blocks: 2, blowsLeft: 14 });

/** Monsters carry and use their gear just as the hero does. */
function equipped(commands: CommandsInstance, owner: EntityCommands, ...gear: EntityCommands[]): EntityCommands {
    for (const piece of gear) {
        piece.relate(CarriedBy, owner.id());
        commands.trigger(Use, undefined, piece.id());
    }
    return owner;
}

const SIGNS: Record<string, (commands: CommandsInstance) => EntityCommands> = {
    '#': (commands) => commands.spawn('Wall').insert(Wall).insert(Sprite, { size: { x: TILE, y: TILE }, color: color(0.3, 0.32, 0.42) }),
    '>': (commands) => commands.spawn('Stairs').insert(Stairs).insert(Sprite, { glyph: '>', color: GOLD }),
    '/': dagger,
    '[': leather,
    'P': (commands) => item(commands, 'Axe', 'P').insert(Attack, { damage: 6 }),
    '!': (commands) => item(commands, 'Potion', '!', PINK).insert(Potion),
    '*': (commands) => item(commands, 'Amulet', '✦', GOLD).insert(Amulet),
    'r': (commands) => creature(commands, 'Rat', 'r', 3, 2, LEATHER).insert(Monster, { sight: 3 }),
    'g': (commands) => equipped(commands, creature(commands, 'Goblin', 'g', 6, 1).insert(Monster), dagger(commands), leather(commands)),
    'k': (commands) => equipped(commands, creature(commands, 'Knight', 'K', 9, 3, STEEL).insert(Monster, { sight: 4 }), mail(commands)),
    'T': (commands) => creature(commands, 'Troll', 'T', 26, 5, RED).insert(Monster, { sight: 3 }),
};

export function spawnHero(commands: CommandsInstance): Entity {
    return creature(commands, 'Hero', '@', 30, 1, color(1, 1, 1)).insert(Hero).id();
}

export function spawnLevel(commands: CommandsInstance, depth: number, hero: Entity): void {
    LEVELS[depth - 1].forEach((row, y) => [...row].forEach((sign, x) => {
        if (sign === '@') commands.entity(hero).insert(Tile, { x, y });
        else if (sign !== ' ') SIGNS[sign](commands).insert(Tile, { x, y });
    }));
}
