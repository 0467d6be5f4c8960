using System.Globalization;
using System.Numerics;
using static Baddie.Tests.Support;

namespace Baddie.Tests;

/// <summary>Each call passes its arguments on, and reports what the engine did.</summary>
internal static class Calls
{
    public static void OptionsAreTheSameInAnyCulture()
    {
        var before = CultureInfo.CurrentCulture;
        var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        odd.NumberFormat.NumberDecimalSeparator = ",";
        odd.NumberFormat.NegativeSign = "−";
        CultureInfo.CurrentCulture = odd;
        const string Team = "\"wölves\" \\ 🐺";
        using var sim = Sim.Parse(Room, new Options { ["tile_size"] = 2.5f, ["origin"] = new Cell(-10, 0), ["y_up"] = true, ["teams"] = new List<string> { Team } });
        var player = sim.AddPlayer(null, 1, 1, new Options { ["body"] = new Options { ["height"] = 0.5 }, ["team"] = Team, ["name"] = null });
        CultureInfo.CurrentCulture = before;
        var it = sim.GetActor(player);
        Equal((-6.25f, 3.125f, 1.25f, Team), (it.Body.X, it.Body.Y, it.Height, sim.GetFighter(player).Team));
    }

    public static void AChaseIsTheSameAfterARestore()
    {
        using var sim = Sim.Parse(Room);
        var player = sim.AddPlayer(null, 7, 1);
        var goblin = sim.AddEnemy("hunter", 0, 1, "body = { run_speed = 7 }");
        var start = sim.Snapshot();
        var caught = sim.RunUntil(EventKind.Caught);
        var end = sim.GetInfo();
        Equal((player, goblin, "caught"), (caught.Actor, caught.By, end.Outcome));
        sim.Restore(start);
        Equal((caught, end), (sim.RunUntil(EventKind.Caught), sim.GetInfo()));
        sim.ClearOutcome();
        Equal("", sim.GetInfo().Outcome);
        using var patched = Sim.Parse("##........\n##........\n##########");
        Equal(1, patched.RestoreAdapted(start));
    }

    public static void ALevelIsReadAndEdited()
    {
        using var keep = Sim.Load(InProject("scenes/keep.tmx"));
        Expect(keep.GetSpawns()[0].IsPlayer && keep.GetTiles().Length == keep.GetInfo().Height);
        using var sim = Sim.Parse("E..P\n####", "tile_size = 16");
        sim.SetTile(2, 1, '=');
        Equal(".... ##=#", string.Join(' ', sim.GetTiles()));
        sim.SetFloor(1, 0, 4, 8);
        sim.SetCost(2, 0, 9);
        Equal(((4f, 8f), 9), (sim.GetFloor(1, 0), sim.GetCost(2, 0)));
    }

    public static void Fights()
    {
        using var sim = Sim.Parse(Room, "tile_size = 10");
        var player = sim.AddPlayer(null, 8, 1, "health = 2\nmax_health = 5");
        var goblin = sim.AddEnemy("hunter", 1, 1);
        sim.AddTeam("wolves");
        sim.SetTeam(goblin, "wolves");
        sim.Stun(goblin, 1);
        sim.MakeInvulnerable(goblin, 2);
        var it = sim.GetFighter(goblin);
        Equal(("wolves", 60u, 120u, (int?)null), (it.Team, it.StunnedFor, it.InvulnerableFor, it.Lives));
        sim.KnockBack(player, -30, -40);
        sim.Step();
        var push = sim.GetPushes().Single();
        Equal((player, -30f, -40f), (push.Actor, MathF.Round(push.Vx), MathF.Round(push.Vy)));
        sim.SetHealth(player, 0);
        sim.RunUntil(EventKind.Died, 1);
        sim.Revive(player, 5, 1);
        sim.Remove(goblin);
        Equal((5, 55f), (sim.GetActors().Single().Health, sim.GetActor(player).Body.X));
    }

    public static void BrainFiles()
    {
        using var range = Sim.LoadScene(InProject("scenes/classics/archer.toml"));
        var archer = range.RunUntil(EventKind.Fired).Actor;
        Equal((archer, "arrow"), (range.GetLaunches().Single().Owner, range.GetMissiles().Single().Name));
        Equal((4.5f, (float?)null), (range.GetOverrides(archer).SpeedX, range.GetOverrides(archer).Gravity));

        using var sim = Sim.Parse(Room);
        var player = sim.AddPlayer(null, 9, 1);
        var walker = sim.AddEnemy(InProject("scenes/classics/brains/walker.toml"), 4, 1);
        sim.Knock(player, 4.5f, 0.5f, 0, 5);
        sim.RunUntil(EventKind.Stomped);
        Equal((player, walker), (sim.GetBounces().Single().Actor, sim.GetBounces().Single().By));

        using var quiet = Sim.Parse(Room);
        quiet.AddEnemy(InProject("bindings/python/tests/listener.toml"), 1, 1);
        quiet.Signal(null, "wake");
        Equal("awake", quiet.RunUntil(EventKind.StateChanged, 2).Name);
        quiet.MakeNoise(4.5f, 1.5f, 8);
        Equal("alert", quiet.RunUntil(EventKind.StateChanged, 2).Name);
    }

    public static void AShipLosesItsHelp()
    {
        using var sim = Sim.Parse(Room, "world = 'flight'");
        var ship = sim.AddPlayer(null, 1, 0);
        sim.SetAssist(ship, "assist = ['bumpers']");
        sim.Press(ship, new Intent { Y = 1 });
        Throws<InvalidOperationException>(() => sim.RunUntil(EventKind.Died, 60));
        sim.SetAssist(ship);
        sim.RunUntil(EventKind.Died, 60);
    }

    public static void MovingParts()
    {
        using var sim = Sim.Parse(Room, "tile_size = 10");
        var ferry = sim.AddMover([new Vector2(15, 5), new Vector2(45, 5)], 20, 4, 30, "name = 'ferry'");
        sim.AddTimed(6, 0, 7, 0, '^', 1, 2);
        var door = sim.AddLink(0, 1, 9, 1, "custom = true\nopen = false");
        sim.ReportMover(ferry, 30, 5);
        sim.Step();
        sim.SetMoverState(ferry, "stopped");
        var mover = sim.GetMovers().Single();
        Equal(("ferry", "stopped", 3f, 20f), (mover.Name, mover.State, MathF.Round(mover.X / 10), mover.Width));
        Equal((new Cell(7, 0), '^'), (sim.GetTimed()[0].To, sim.GetTimed()[0].Tile));
        sim.SetLinkOpen(door, true);
        sim.SetLinkTeam(door, "players");
        Equal(("players", true), (sim.GetLinks()[0].Team, sim.GetLinks()[0].IsOpen));

        var player = sim.AddPlayer(null, 0, 1);
        Equal(null, sim.GetTransit(player));
        sim.Press(player, new Intent { Y = -1 });
        sim.RunUntil(EventKind.EnteredLink);
        Equal(door, sim.GetTransit(player));
        sim.FinishLink(player);
        Equal(9, sim.RunUntil(EventKind.LeftLink).Column);
        sim.AddConveyor(8, 2, 9, -30);
        sim.AddSpring(8, 1, 10);
        sim.RunUntil(EventKind.Sprung);
    }

    public static void RoutesAndGraphs()
    {
        const string Stubby = "body = { jump_height = 1.25 }";
        using var sim = Sim.Parse("......\n....##\n....##\n######", "tile_size = 32");
        var route = sim.FindRoute(0, 2, 5, 0, Stubby);
        Equal((false, "too high", new Cell(4, 0)), (route.Arrives, route.Reason, route.FailsTo));
        Expect(sim.FindRoute(0, 2, 5, 0).Arrives && sim.GetWaypoints().Exists(it => it.Intent.Jump && it.CurrentMove == "jump"));
        var graph = sim.BakeGraph(Stubby);
        sim.AddGraph(graph, Stubby);
        Refuses(Status.Unreadable, () => sim.AddGraph(graph));
        sim.AddPlayer(null, 0, 2);
        Equal(96, sim.GetLines("bodies").Max(line => line.From.Y));
    }
}
