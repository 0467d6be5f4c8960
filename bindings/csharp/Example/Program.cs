// A goblin hunts a player, with the game's own movement code. The game is saved halfway, and ends twice.
using Baddie;

string[] rows =
[
    "#.............#",
    "#.........#####",
    "#.............#",
    "#####...#######",
    "###############",
];
const float Tile = 16;
const float Half = 6;
const float Tick = 1f / 60;

using var sim = Sim.Parse(string.Join('\n', rows), new Options { ["tile_size"] = Tile });
sim.AddController<bool>("ours", Move);
sim.AddPlayer(null, 13, 0);
var box = new Options { ["width"] = 2 * Half / Tile, ["height"] = 2 * Half / Tile };
var goblin = sim.AddEnemy("hunter", 1, 2, new Options { ["controller"] = "ours", ["body"] = box });

// These are made once, so a tick leaves no garbage.
Body[] bodies = [sim.GetActor(goblin).Body];
var intents = new Intent[1];
var events = new List<SimEvent>();
var jumpHeld = false;

Play(60);
var save = (Sim: sim.Snapshot(), Body: bodies[0], JumpHeld: jumpHeld);
var first = Play(600);
Draw();
sim.Restore(save.Sim);
bodies[0] = save.Body;
jumpHeld = save.JumpHeld;
var second = Play(600);
Console.WriteLine($"{first.Outcome} on tick {first.Tick}, and from the save on tick {second.Tick}");
return first.Outcome == "caught" && first.Hash == second.Hash ? 0 : 1;

Info Play(int ticks)
{
    for (var tick = 0; tick < ticks; tick++)
    {
        sim.Think(bodies, intents);
        Move(ref bodies[0], ref jumpHeld, intents[0]);
        if (sim.GetEvents(events).Exists(it => it.Kind == EventKind.Caught))
        {
            break;
        }
    }
    return sim.GetInfo();
}

// The character controller. All that it remembers is whether jump was held.
void Move(ref Body body, ref bool wasHeld, in Intent intent)
{
    body.Vx = intent.X * 100;
    body.Vy = intent.Jump && !wasHeld && body.Footing == Footing.Ground ? -270 : Math.Min(body.Vy + (800 * Tick), 320);
    wasHeld = intent.Jump;
    body.Footing = Footing.Air;
    body.X += body.Vx * Tick;
    if (IsInWall(body))
    {
        body.X = AgainstWall(body.X, body.Vx);
        body.Vx = 0;
    }
    body.Y += body.Vy * Tick;
    if (IsInWall(body))
    {
        body.Footing = body.Vy > 0 ? Footing.Ground : Footing.Air;
        body.Y = AgainstWall(body.Y, body.Vy);
        body.Vy = 0;
    }
}

bool IsInWall(Body body)
{
    const float Reach = Half - 0.01f;
    return IsSolid(body.X - Reach, body.Y - Reach) || IsSolid(body.X + Reach, body.Y - Reach)
        || IsSolid(body.X - Reach, body.Y + Reach) || IsSolid(body.X + Reach, body.Y + Reach);
}

bool IsSolid(float x, float y) =>
    y >= 0 && rows[Math.Min((int)(y / Tile), rows.Length - 1)][Math.Clamp((int)(x / Tile), 0, rows[0].Length - 1)] == '#';

static float AgainstWall(float centre, float speed)
{
    var reach = speed > 0 ? Half : -Half;
    return (MathF.Round((centre + reach) / Tile) * Tile) - reach;
}

void Draw()
{
    var picture = Array.ConvertAll(sim.GetTiles(), row => row.ToCharArray());
    foreach (var actor in sim.GetActors())
    {
        picture[Math.Max(0, (int)(actor.Body.Y / Tile))][(int)(actor.Body.X / Tile)] = actor.IsPlayer ? 'P' : 'E';
    }
    Array.ForEach(picture, Console.WriteLine);
}
