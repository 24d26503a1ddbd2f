using System.Reflection;
using StandIn;

internal static class Program
{
    private static int Main(string[] arguments)
    {
        Desk.Folder = arguments[0];
        Desk.Load(Assembly.Load("Crumple.Unity.Editor"));
        Desk.EndPlay();
        return Check.RunAll(typeof(Program).Assembly, () =>
        {
            Desk.EndPlay();
            Desk.Shown.Clear();
            // A test takes out what it expects.
            string log = string.Join("\n", Player.Log);
            Player.Log.Clear();
            Check.That(log == "", $"the console is empty, with no\n{log}");
        });
    }
}
