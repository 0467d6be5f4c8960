using System.Runtime.CompilerServices;
using static Baddie.Tests.Support;

namespace Baddie.Tests;

/// <summary>Whatever a program gets wrong is an ordinary exception.</summary>
internal static class Mistakes
{
    public static void AWrongArgumentChangesNothing()
    {
        using var sim = Sim.Parse(Room);
        var player = sim.AddPlayer(null, 5, 1);
        var before = sim.Snapshot();
        var endless = new Options();
        endless["body"] = endless;
        Refuses(Status.Invalid, () => sim.AddEnemy("huntr", 0, 1), "hunter");
        Refuses(Status.BadPointer, () => sim.AddEnemy(null!, 0, 1), "brain");
        Refuses(Status.Invalid, () => sim.AddEnemy("hunter", 0, 1, "helth = 2"), "helth");
        Refuses(Status.Invalid, () => sim.AddEnemy("hunter", 0, 1, new Options { ["body"] = new Options { ["run_speed"] = float.NaN } }), "run_speed");
        Throws<ArgumentException>(() => sim.AddEnemy("hunter", 0, 1, endless), "nested too deeply");
        Throws<ArgumentException>(() => sim.AddEnemy("hunter", 0, 1, new Options { ["body"] = sim }), "holds Sim");
        Throws<ArgumentException>(() => sim.AddTeam("wol\0ves"), "cut it short");
        Refuses(Status.BadHandle, () => sim.GetActor(9), "no actor 9");
        Refuses(Status.Invalid, () => sim.SetTile(0, 0, (char)('#' + 256)), "not a tile");
        Refuses(Status.Invalid, () => sim.Press(player, new Intent { Look = (Facing)9 }), "look");
        Refuses(Status.Invalid, () => sim.Think([new Body { Actor = player, X = float.NaN }], new Intent[1]), "bodies[0]");
        Throws<ArgumentException>(() => sim.Think(new Body[2], new Intent[1]), "room for 2");
        Refuses(Status.Unreadable, () => sim.Restore([]));
        Throws<ArgumentNullException>(() => sim.AddController("own", null!));
        Refuses(Status.Invalid, () => sim.AddController("own", (ref Body _, ref Huge _, in Intent _) => { }), "256");
        Refuses(Status.Unreadable, () => Sim.Load("missing.tmx"), "missing.tmx");
        Expect(sim.Snapshot().SequenceEqual(before));
    }

    public static void AStepFunctionCannotCallItsSimulationButMayDisposeOfIt()
    {
        Sim sim = null!;
        Action mischief = () => sim.GetActors();
        sim = DrivenBy(() => mischief());
        Refuses(Status.Invalid, sim.Step, "inside a step function");
        mischief = sim.Dispose;
        sim.Step();
        Throws<ObjectDisposedException>(sim.Step);
        sim.Dispose();
    }

    public static void ThreadsTakeTurnsAndOneMayDispose()
    {
        var sim = DrivenBy(() => Thread.Yield());
        Parallel.For(0, 400, _ =>
        {
            sim.Step();
            Equal(1, sim.GetActors().Count);
        });
        Equal(400UL, sim.GetInfo().Tick);
        var stepping = new Task[3];
        for (var index = 0; index < stepping.Length; index++)
        {
            stepping[index] = Task.Run(() => Throws<ObjectDisposedException>(() => sim.RunUntil(EventKind.Told, int.MaxValue)));
        }
        SpinWait.SpinUntil(() => sim.GetInfo().Tick > 500);
        sim.Dispose();
        Task.WaitAll(stepping);
    }

    public static void ASimulationThatItsStepFunctionHoldsIsCollected()
    {
        var forgotten = Forget();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
        Expect(!forgotten.IsAlive);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Forget()
    {
        Sim sim = null!;
        sim = DrivenBy(() => GC.KeepAlive(sim));
        return new WeakReference(sim, trackResurrection: true);
    }

    private static Sim DrivenBy(Action step)
    {
        var sim = Sim.Parse(Room);
        sim.AddController("own", (ref Body _, in Intent _) => step());
        sim.AddPlayer(null, 1, 1, "controller = 'own'");
        return sim;
    }

    [InlineArray(257)]
    private struct Huge
    {
        private byte first;
    }
}
