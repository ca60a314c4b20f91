// Two bots play a game of Tonga through the C library. After `make c`, with Mono:
//
//     mcs -out:target/c/game.exe examples/Game.cs && mono target/c/game.exe

using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;

static class Game
{
    [DllImport("tonga_balls", CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr tonga_balls_handle(string route, byte[] request, UIntPtr length);

    [DllImport("tonga_balls", CallingConvention = CallingConvention.Cdecl)]
    static extern void tonga_balls_free(IntPtr answer);

    static string Ask(string route, string request)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(request);
        IntPtr pointer = tonga_balls_handle(route, bytes, (UIntPtr)bytes.Length);
        string answer = Marshal.PtrToStringUTF8(pointer);
        tonga_balls_free(pointer);
        if (answer.Contains("\"error\":")) throw new ArgumentException(answer);
        return answer;
    }

    // The first string under this key, or "". A real program would use a JSON library.
    static string Find(string json, string key) =>
        Regex.Match(json, $"\"{key}\":\"([^\"]*)\"").Groups[1].Value;

    static void Main()
    {
        string state = Find(Ask("new", "{\"game\": \"tonga\"}"), "start"), headline = "";
        while (headline == "")
        {
            string move = Find(Ask("bot", $"{{\"state\": \"{state}\", \"bot\": \"level@9\"}}"), "move");
            Console.Write(move + " ");
            string view = Ask("view", $"{{\"start\": \"{state}\", \"moves\": [\"{move}\"]}}");
            state = Find(view, "state");
            headline = Find(view, "headline");
        }
        Console.WriteLine("\n" + headline);
    }
}
